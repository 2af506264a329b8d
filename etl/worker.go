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

	group      *archive.Group
	segment    *archive.SegmentWriter
	size       int64
	extraction *extraction
}

const maxGroupPieces = 1024

func newWorker(shared *job) *worker {
	sizes := shared.changes.Sizes
	return &worker{job: shared, extraction: newExtraction(), group: archive.NewGroup(sizes.RowGroup+sizes.Piece, maxGroupPieces)}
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
	reader, head, err := w.changes.open(file)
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
		row, err := reader.Next(w.group.Space())
		if err != nil {
			w.skip(err)
			return false, nil
		}
		row.Machine, row.ArchivedAt = w.changes.Machine, w.now()
		if isFirst {
			w.summary.Files++
			w.progress(row.Offset)
			versionAt = row.ArchivedAt
			if head != nil {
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
	row.DataHash = row.HashThrough // the same bytes, in a file's first piece
	if row.Offset > 0 {
		row.DataHash = archive.HashOf(row.Data)
	}
	w.tombstones.Apply(&row)
	w.summary.Bytes += row.Length
	w.progress(row.Length)

	sizes := w.changes.Sizes
	if row.Length > sizes.RowGroup {
		w.longLine.Lock()
		defer w.longLine.Unlock()
	}
	w.group.Add(row)
	if w.group.Size() < sizes.RowGroup && len(w.group.Rows) < maxGroupPieces {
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
	if len(w.group.Rows) == 0 {
		return nil
	}
	if w.segment == nil {
		w.segment, err = w.archive.NewSegment()
		if err != nil {
			return err
		}
		w.size = 0
	}
	before := len(w.extraction.pieces)
	var extracting sync.WaitGroup
	extracting.Go(func() { w.extraction.addGroup("", archive.GroupPlace{}, w.group.Rows) })
	err = w.segment.WriteGroup(w.group)
	extracting.Wait()

	for i := range w.group.Rows {
		w.extraction.pieces[before+i].GroupPlace = w.segment.LastGroup()
	}
	w.size += max(w.group.Size(), w.changes.Sizes.RowGroup)
	w.group.Reset()
	return err
}

func (w *worker) commit() error {
	if w.segment == nil {
		return nil
	}
	// The segment is durable before any table refers to it, so a crash here
	// costs a re-extraction and never a byte.
	segment, err := w.Writer.commit(w.segment)
	if err != nil {
		return err
	}
	w.segment = nil
	for i := range w.extraction.pieces {
		w.extraction.pieces[i].Segment = segment.Name
	}
	w.summary.StoredBytes += segment.Size
	w.summary.UnreadLines += w.extraction.unreadLines
	return w.addBatch([]archive.Segment{segment}, w.extraction)
}
