package etl

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
)

// job is what the workers of one snapshot share.
type job struct {
	*Writer
	changes *changes
	total   int64
	done    atomic.Int64
	// longLine lets one worker at a time hold the copies of a very long line.
	longLine sync.Mutex
}

// worker reads files into row groups, and row groups into segments of its own.
type worker struct {
	*job
	summary Summary
	settled []source.File

	buffer     []byte // holds the data of rows
	used       int64
	rows       []archive.Row
	segment    *archive.SegmentWriter
	groups     int
	size       int64
	extraction *extraction
}

const maxGroupPieces = 4096

func newWorker(shared *job) *worker {
	return &worker{job: shared, extraction: newExtraction(), buffer: make([]byte, shared.changes.Sizes.RowGroup+shared.changes.Sizes.Piece)}
}

func (w *worker) run(ctx context.Context, runs <-chan []source.File) error {
	defer func() {
		if w.segment != nil {
			w.segment.Abandon()
		}
	}()
	for files := range runs {
		for _, file := range files {
			if err := w.take(ctx, file); err != nil {
				return err
			}
		}
	}
	if err := w.flush(); err != nil {
		return err
	}
	return w.commit()
}

// take archives what is new in a file. It fails only if the archive does.
func (w *worker) take(ctx context.Context, file source.File) error {
	reader, head, err := w.changes.open(file, w.buffer[w.used:])
	if err != nil {
		w.skip(err)
		return ctx.Err()
	}
	defer reader.Close()
	if !w.changes.isArchived(reader, head) {
		if isWhole, err := w.takePieces(ctx, reader, head); err != nil || !isWhole {
			return err
		}
	}
	if reader.IsSettled {
		w.settled = append(w.settled, reader.File)
	}
	return ctx.Err()
}

// takePieces gives at least one piece: an empty one records an empty file, or
// that known bytes are now at another place.
func (w *worker) takePieces(ctx context.Context, reader *source.Reader, head *archive.Entry) (isWhole bool, err error) {
	var versionAt time.Time
	for isFirst := true; isFirst || !reader.IsDone(); isFirst = false {
		row, err := reader.Next(w.buffer[w.used:])
		if err != nil {
			w.skip(err)
			return false, nil
		}
		row.Machine, row.ArchivedAt = w.changes.Machine, w.now()
		if isFirst {
			w.summary.Files++
			w.progress(row.Offset)
			if versionAt = row.ArchivedAt; head != nil {
				versionAt = head.VersionAt
			}
			if head != nil && head.Path != row.Path {
				row.MovedFrom = head.Path
			}
		}
		row.VersionAt = versionAt
		if err := w.add(row); err != nil {
			return false, err
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (w *worker) skip(err error) {
	if !source.HasVanished(err) {
		w.summary.Skipped = append(w.summary.Skipped, err)
	}
}

func (w *worker) progress(bytes int64) {
	if w.changes.Progress != nil {
		w.changes.Progress(min(w.done.Add(bytes), w.total), w.total)
	}
}

func (w *worker) add(row archive.Row) error {
	if row.DataHash = row.HashThrough; row.Offset > 0 {
		row.DataHash = archive.HashOf(row.Data)
	}
	w.tombstones.Apply(&row)
	w.rows = append(w.rows, row)
	w.used += row.Length
	w.summary.Bytes += row.Length
	w.progress(row.Length)

	sizes := w.changes.Sizes
	if row.Length > sizes.RowGroup {
		w.longLine.Lock()
		defer w.longLine.Unlock()
	}
	if w.used < sizes.RowGroup && len(w.rows) < maxGroupPieces {
		return nil
	}
	if err := w.flush(); err != nil || w.size < sizes.Segment {
		return err
	}
	return w.commit()
}

// flush writes the rows as a row group and extracts them meanwhile, which
// keeps two cores busy even on a single file.
func (w *worker) flush() (err error) {
	if len(w.rows) == 0 {
		return nil
	}
	if w.segment == nil {
		if w.segment, err = w.archive.NewSegment(); err != nil {
			return err
		}
		w.extraction.reset()
		w.groups, w.size = 0, 0
	}
	var extracting sync.WaitGroup
	extracting.Go(func() { w.extraction.addGroup("", w.groups, w.rows) })
	err = w.segment.WriteGroup(w.rows)
	extracting.Wait()

	w.groups++
	w.size += max(w.used, w.changes.Sizes.RowGroup)
	clear(w.rows)
	w.rows, w.used = w.rows[:0], 0
	return err
}

func (w *worker) commit() error {
	if w.segment == nil {
		return nil
	}
	// The segment is durable before any table refers to it, so a crash here
	// costs a re-extraction and never a byte.
	segment, err := w.segment.Commit(time.Now())
	if err != nil {
		return err
	}
	w.segment = nil
	c := w.extraction.contents()
	for i := range c.pieces {
		c.pieces[i].Segment = segment.Name
	}
	w.summary.StoredBytes += segment.Size
	for _, oddity := range c.Oddities {
		if oddity.Problem != "" {
			w.summary.UnreadLines++
		}
	}
	return w.addBatch(segment, c)
}
