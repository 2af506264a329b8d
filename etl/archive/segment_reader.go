package archive

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/cclake/cclake/etl/platform"
)

// segmentReader reads a segment by row group.
type segmentReader struct {
	name    string
	file    *os.File
	whole   []byte
	parquet *file.Reader
	lent    io.Closer // holds the bytes that data last returned
}

// openSegment does not check the segment's hash, so that the sound pieces of a
// damaged one can still be read; see Row.IsSound.
func (a *Archive) openSegment(name string) (*segmentReader, error) {
	opened, err := platform.Open(a.SegmentPath(name))
	if err != nil {
		return nil, err
	}
	r := &segmentReader{name: name, file: opened}
	r.parquet, err = openParquet(r.content())
	if err != nil {
		err = &DamagedError{name, err}
	} else {
		err = r.checkFormat()
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// content reads a small segment at once, which saves a system call for each column.
func (r *segmentReader) content() parquet.ReaderAtSeeker {
	const smallBytes = 128 << 10
	size, err := r.file.Seek(0, io.SeekEnd)
	if err != nil || size > smallBytes {
		return r.file
	}
	r.whole = readBuffers.Allocate(int(size))
	if _, err := r.file.ReadAt(r.whole, 0); err != nil {
		return r.file
	}
	return bytes.NewReader(r.whole)
}

func (r *segmentReader) checkFormat() error {
	format, _ := strconv.Atoi(r.footerValue(formatKey))
	switch {
	case format < 1:
		return &DamagedError{r.name, errors.New("it names no format")}
	case format > Format:
		return &NewerFormatError{r.name, format}
	}
	return nil
}

// data returns the bytes of each piece of a row group. They are valid until the
// next call, or Close.
func (r *segmentReader) data(group int) (data []parquet.ByteArray, err error) {
	r.takeBack()
	data, r.lent, err = readInPlace(r.parquet, group, dataColumn)
	if err != nil {
		return nil, &DamagedError{r.name, err}
	}
	return data, nil
}

func (r *segmentReader) takeBack() {
	if r.lent != nil {
		_ = r.lent.Close() // it only frees memory
		r.lent = nil
	}
}

func readGroup[T any](r *segmentReader, group int) ([]T, error) {
	rows, err := readRowGroup[T](r.parquet, group)
	if err != nil {
		return nil, &DamagedError{r.name, err}
	}
	return rows, nil
}

func (r *segmentReader) Close() error {
	r.takeBack()
	readBuffers.Free(r.whole)
	return r.file.Close()
}

// IsSound reports whether the row holds the bytes that were committed.
func (r Row) IsSound() bool { return int64(len(r.Data)) == r.Length && HashOf(r.Data) == r.DataHash }

// EachGroup calls visit with every row group of a segment, in order. The rows'
// Data is valid until visit returns.
func (a *Archive) EachGroup(name string, visit func(GroupPlace, []Row) error) error {
	reader, err := a.openSegment(name)
	if err != nil {
		return err
	}
	defer reader.Close()
	for group := range reader.parquet.NumRowGroups() {
		pieces, err := readGroup[Piece](reader, group)
		if err != nil {
			return err
		}
		data, err := reader.data(group)
		if err != nil {
			return err
		}
		place, err := reader.place(group, data)
		if err != nil {
			return err
		}
		rows := make([]Row, len(pieces))
		for i := range rows {
			rows[i] = Row{pieces[i], data[i]}
		}
		if err := visit(place, rows); err != nil {
			return err
		}
	}
	return nil
}

// Entries returns where each piece of a segment is, without reading its bytes.
func (a *Archive) Entries(name string) ([]Entry, error) {
	reader, err := a.openSegment(name)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var entries []Entry
	for group := range reader.parquet.NumRowGroups() {
		pieces, err := readGroup[Piece](reader, group)
		if err != nil {
			return nil, err
		}
		for row, piece := range pieces {
			entries = append(entries, Entry{Piece: piece, Segment: name, RowGroup: int64(group), Row: int64(row)})
		}
	}
	return entries, nil
}
