package archive

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"time"
)

// SegmentWriter builds a segment outside raw/. Nothing of it is part of the
// archive before Commit returns.
type SegmentWriter struct {
	archive *Archive
	scratch string
	file    io.WriteCloser
	buffer  *bufio.Writer
	hasher  Hasher
	parquet *parquetWriter[Row]
}

// NewSegment starts a segment. The caller holds the lock, and defers Abandon.
func (a *Archive) NewSegment() (*SegmentWriter, error) {
	w := &SegmentWriter{archive: a, scratch: a.Scratch()}
	var err error
	if w.file, err = a.FS.Create(w.scratch); err != nil {
		return nil, err
	}
	w.buffer = bufio.NewWriterSize(io.MultiWriter(w.file, &w.hasher), 64<<10)
	if w.parquet, err = newParquetWriter[Row](w.buffer); err == nil {
		err = w.parquet.footer.AppendKeyValueMetadata(formatKey, strconv.Itoa(Format))
	}
	if err != nil {
		w.Abandon()
		return nil, err
	}
	return w, nil
}

// WriteGroup adds a row group, the unit in which rows are read back.
func (w *SegmentWriter) WriteGroup(group *Group) error {
	return w.parquet.writeRowGroup(group.Rows, group.page)
}

// Commit makes the segment part of the archive, durably, under a name that
// holds the given time and the hash of the file.
func (w *SegmentWriter) Commit(at time.Time) (Segment, error) {
	if err := errors.Join(w.parquet.close(), w.buffer.Flush(), w.file.Close()); err != nil {
		return Segment{}, err
	}
	w.file = nil
	name := nameSegment(at, w.hasher.Sum())
	if err := w.archive.Publish(w.scratch, w.archive.Path(RawDir, name)); err != nil {
		return Segment{}, err
	}
	return w.archive.statSegment(name)
}

// Abandon gives up a segment that is not committed, and otherwise does nothing.
func (w *SegmentWriter) Abandon() {
	if w.file != nil {
		_ = w.file.Close() // the scratch folder is cleared with the lock
		w.file = nil
	}
}
