// Package etl is the snapshot pipeline: it reads what is new in the sources,
// commits it to raw/, and keeps tables/ in sync with raw/. It knows no DuckDB.
package etl

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// Writer changes an archive. Its caller holds the lock from Open to Close.
type Writer struct {
	*inventory
	// HasAdopted is set if the archive had no state, and took its decisions from
	// what was there.
	HasAdopted bool
	Mended     []Mended

	// retired are the files that have been replaced. They stay until Close, since
	// the published catalog still reads them.
	retired          []string
	areTablesChecked bool

	mutex      sync.Mutex // guards the inventory, the batches and lastTime while workers run
	lastTime   time.Time
	committing sync.Mutex // guards lastNumber, so that numbers are committed in order
	lastNumber int64
}

// Open returns a writer, after mending raw/ and syncing the tables with it,
// whatever a crash, a disk, a sync tool or an upgrade has done to either. It
// hashes the segments that were read longest ago.
func Open(ctx context.Context, a *archive.Archive) (*Writer, error) { return open(ctx, a, pickDue) }

// OpenChecked is Open, but hashes every segment.
func OpenChecked(ctx context.Context, a *archive.Archive) (*Writer, error) {
	return open(ctx, a, pickAll)
}

func open(ctx context.Context, a *archive.Archive, pick picker) (*Writer, error) {
	c, err := takeInventory(ctx, a, pick)
	if err != nil {
		return nil, err
	}
	w := &Writer{inventory: c}
	for _, step := range []func(context.Context) error{w.identify, w.mend, w.sync} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	w.isNew = false
	return w, errors.Join(w.keepSpares(), w.manifest.mergeSmall(a))
}

// identify makes sure that the archive has a state, and a writer id of its own,
// before anything else is written.
func (w *Writer) identify(ctx context.Context) error {
	for _, s := range w.sound {
		w.noteNumber(s)
	}
	for _, s := range w.lost() {
		w.noteNumber(s)
	}
	if w.state.Writer == "" || !w.archive.IsAt(w.state.Dir) {
		dir, err := filepath.Abs(w.archive.Dir)
		if err != nil {
			return err
		}
		w.state.Writer, w.state.Dir, w.lastNumber = rand.Text(), dir, 0
		if err := w.saveState(); err != nil {
			return err
		}
	}
	// Inherited decisions have no time until they are committed as this archive's own.
	d := w.state.Decisions
	if d.DecidedAt.IsZero() && !bytes.Equal(d.encode(), Decisions{}.encode()) {
		w.HasAdopted = true
		return w.commitDecisions(ctx, d)
	}
	return nil
}

// Close ends a change once its catalog is published. It removes the files that
// were replaced, and syncs the mirror, whose trouble fails nothing else.
func (w *Writer) Close(ctx context.Context) (mirrorErr, err error) {
	for _, name := range w.retired {
		if w.sound[name].Name != "" { // it has been written again
			continue
		}
		if err := w.archive.RemoveSegment(name); err != nil {
			return nil, err
		}
	}
	if err := w.syncMirror(ctx); err != nil {
		mirrorErr = fmt.Errorf("the mirror in %s: %w", w.state.Decisions.Mirror, err)
	}
	return mirrorErr, errors.Join(w.saveState(), ctx.Err())
}

// admit notes a segment that this run has written.
func (w *Writer) admit(s segment) (err error) {
	s.Header, err = w.archive.ReadHeader(s.Name)
	if err == nil {
		w.admitCopy(s)
	}
	return err
}

// admitCopy is admit for a copy, redacted or not, which has the header of its original.
func (w *Writer) admitCopy(s segment) {
	s.CheckedAt = time.Now()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.sound[s.Name], w.expected[s.Name] = s, s
	delete(w.unsound, s.Name)
	w.noteNumber(s)
}

func (w *Writer) noteNumber(s segment) {
	if s.Writer == w.state.Writer {
		w.lastNumber = max(w.lastNumber, s.Number)
	}
}

// retire takes a replaced file out of the archive, and leaves its removal to Close.
func (w *Writer) retire(name string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.retired = append(w.retired, name)
	delete(w.sound, name)
	delete(w.unsound, name)
}

// Tables is the state of tables/, from which the catalog is built.
type Tables struct {
	Segments []string
	// Files has the paths of each table, one for each batch of segments. The
	// first Old batches were there before this run.
	Files map[string][]string
	Old   int
	// The digests identify the facts of all batches, and of the old ones.
	Digest, OldDigest archive.Hash
}

// Finish commits the tables.
func (w *Writer) Finish() (Tables, error) {
	if len(w.manifest.Batches) == 0 {
		// SQL needs a file of each table, if only for its columns.
		empty, err := newBatchEncoder().write(w.archive)
		if err != nil {
			return Tables{}, err
		}
		w.manifest.Batches = []batch{empty}
	}
	tables := w.manifest.tables(w.archive)
	for i := range w.manifest.Batches {
		w.manifest.Batches[i].isNew = false
	}
	return tables, w.manifest.save(w.archive)
}

func (m *manifest) tables(a *archive.Archive) Tables {
	t := Tables{Files: map[string][]string{}}
	var old []string
	for _, b := range m.Batches {
		for _, f := range b.Files {
			t.Files[f.Table] = append(t.Files[f.Table], a.TablePath(f))
		}
		if !b.isNew {
			t.Old++
		}
		for _, segment := range b.Segments {
			t.Segments = append(t.Segments, segment.Name)
			if !b.isNew {
				old = append(old, segment.Name)
			}
		}
	}
	digest := func(segments []string) archive.Hash {
		slices.Sort(segments)
		return archive.HashOf(fmt.Append(nil, m.Extractor, segments))
	}
	t.Digest, t.OldDigest = digest(t.Segments), digest(old)
	return t
}

// commitRows commits rows that come from no source as one segment.
func (w *Writer) commitRows(machine string, rows ...archive.Row) error {
	for i := range rows {
		row := &rows[i]
		row.Machine, row.ArchivedAt = machine, w.now()
		row.VersionAt = row.ArchivedAt
		w.tombstones.Apply(row)
	}
	writer, err := w.archive.NewSegment()
	if err != nil {
		return err
	}
	defer writer.Abandon()
	if err := writer.WriteGroup(archive.GroupOf(rows)); err != nil {
		return err
	}
	_, err = w.commit(writer)
	return err
}

// commitNote commits a tombstone or decisions in two segments, so that a copy of
// raw/ with one damaged segment cannot let anything back in.
func (w *Writer) commitNote(ctx context.Context, machine string, row archive.Row) error {
	for range 2 {
		if err := w.commitRows(machine, row); err != nil {
			return err
		}
		if err := w.readNotes(ctx, w.archive, w.noted()); err != nil {
			return err
		}
	}
	return w.keepSpares()
}

// commit gives a new segment the next number.
func (w *Writer) commit(writer *archive.SegmentWriter) (archive.Segment, error) {
	w.committing.Lock()
	defer w.committing.Unlock()
	file, err := writer.Commit(time.Now(), archive.Label{Writer: w.state.Writer, Number: w.lastNumber + 1})
	if err != nil {
		return file, err
	}
	return file, w.admit(segment{Segment: file})
}

// Entries returns the index of all sound segments.
func (w *Writer) Entries(ctx context.Context) ([]archive.Entry, error) {
	parts := make([][]archive.Entry, len(w.manifest.Batches))
	err := parallel.Each(ctx, len(parts), func(_ context.Context, i int) (err error) {
		parts[i], err = w.manifest.Batches[i].pieces(w.archive)
		return err
	})
	return slices.Concat(parts...), err
}

func (w *Writer) addBatch(segments []archive.Segment, x *extraction) error {
	b, err := x.finish().write(w.archive, segments...)
	if err != nil {
		return err
	}
	b.isNew = true
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.manifest.Batches = append(w.manifest.Batches, b)
	return nil
}

// now never repeats or goes back, even if the clock does: the latest version
// of a file is the one archived last.
func (w *Writer) now() time.Time {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.lastTime = later(time.Now().UTC().Truncate(time.Microsecond), w.lastTime.Add(time.Microsecond))
	return w.lastTime
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
