// Package etl is the snapshot pipeline: it reads what is new in the sources,
// commits it to raw/, and keeps tables/ level with raw/. It knows no DuckDB.
package etl

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/redact"
)

// Writer changes an archive. Its caller holds the lock from Open to Finish.
type Writer struct {
	// Strays are files in raw/ that are no segments, such as conflict copies.
	Strays []string

	archive    *archive.Archive
	manifest   *manifest
	tombstones *redact.Set
	unsound    []error

	mutex    sync.Mutex // guards manifest.Batches and lastTime while workers run
	lastTime time.Time
}

// Open returns a writer, after bringing the tables level with raw/, whatever
// a crash, a sync tool or an upgrade has done to either.
func Open(ctx context.Context, a *archive.Archive) (*Writer, error) {
	w := &Writer{archive: a, manifest: loadManifest(a), tombstones: redact.NewSet()}
	if err := w.level(ctx); err != nil {
		return nil, err
	}
	return w, w.manifest.mergeSmall(a)
}

// Skipped names each segment that is damaged, missing or of a newer format.
func (w *Writer) Skipped() []error { return slices.Concat(w.unsound, w.manifest.lostErrors()) }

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

// Add commits rows that come from no source, such as git history, as one segment.
func (w *Writer) Add(ctx context.Context, machine string, rows ...archive.Row) error {
	if err := w.commit(machine, rows...); err != nil {
		return err
	}
	return w.level(ctx)
}

func (w *Writer) commit(machine string, rows ...archive.Row) error {
	for i := range rows {
		row := &rows[i]
		row.Machine, row.ArchivedAt, row.DataHash = machine, w.now(), archive.HashOf(row.Data)
		row.VersionAt = row.ArchivedAt
		w.tombstones.Apply(row)
	}
	segment, err := w.archive.NewSegment()
	if err != nil {
		return err
	}
	defer segment.Abandon()
	if err := segment.WriteGroup(archive.GroupOf(rows)); err != nil {
		return err
	}
	_, err = segment.Commit(time.Now())
	return err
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

func (w *Writer) addBatch(segment archive.Segment, x *extraction) error {
	b, err := x.finish().write(w.archive, segment)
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
