package archive

import (
	"bufio"
	"errors"
	"io"
	"time"
)

// SegmentWriter builds a segment outside raw/. Nothing of it is part of the
// archive before Commit returns.
type SegmentWriter struct {
	archive *Archive
	scratch string
	name    string // once it is sealed
	file    io.WriteCloser
	buffer  *bufio.Writer
	hasher  Hasher
	parquet *parquetWriter[Row]
}

// NewSegment starts a segment. The caller holds the lock, and defers Abandon.
func (a *Archive) NewSegment() (*SegmentWriter, error) {
	w := &SegmentWriter{archive: a, scratch: a.Scratch()}
	var err error
	w.file, err = a.FS.Create(w.scratch)
	if err != nil {
		return nil, err
	}
	w.buffer = bufio.NewWriterSize(io.MultiWriter(w.file, &w.hasher), 64<<10)
	w.parquet, err = newParquetWriter[Row](w.buffer)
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

// LastGroup returns the place of the row group that was written last.
func (w *SegmentWriter) LastGroup() GroupPlace { return w.parquet.last }

// Seal ends the segment, and returns its name, which holds the given time and
// the hash of the file.
func (w *SegmentWriter) Seal(at time.Time, label Label) (string, error) {
	err := errors.Join(label.addTo(w.parquet.footer), w.parquet.close(), w.buffer.Flush(), w.file.Close())
	w.file, w.name = nil, nameSegment(at, w.hasher.Sum())
	return w.name, err
}

// Publish makes a sealed segment part of the archive, durably.
func (w *SegmentWriter) Publish() (Segment, error) {
	return w.archive.publishSegment(w.scratch, w.name)
}

// Commit seals and publishes the segment.
func (w *SegmentWriter) Commit(at time.Time, label Label) (Segment, error) {
	if _, err := w.Seal(at, label); err != nil {
		return Segment{}, err
	}
	return w.Publish()
}

// Abandon gives up a segment that is not committed, and otherwise does nothing.
func (w *SegmentWriter) Abandon() {
	if w.file != nil {
		_ = w.file.Close() // the scratch folder is cleared with the lock
		w.file = nil
	}
}
