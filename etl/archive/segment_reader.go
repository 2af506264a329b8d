package archive

import (
	"errors"
	"os"
	"strconv"

	"github.com/apache/arrow-go/v18/parquet/file"

	"github.com/cclake/cclake/etl/platform"
)

// SegmentReader reads a segment by row group.
type SegmentReader struct {
	name    string
	file    *os.File
	parquet *file.Reader
}

// OpenSegment opens a segment without checking its hash, so that the sound
// pieces of a damaged one can still be read; see Row.IsSound.
func (a *Archive) OpenSegment(name string) (*SegmentReader, error) { return a.openSegment(name) }

func (a *Archive) openSegment(name string, options ...file.ReadOption) (*SegmentReader, error) {
	opened, err := platform.Open(a.SegmentPath(name))
	if err != nil {
		return nil, err
	}
	r := &SegmentReader{name: name, file: opened}
	r.parquet, err = openParquet(opened, options...)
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

func (r *SegmentReader) checkFormat() error {
	format, _ := strconv.Atoi(r.footerValue(formatKey))
	switch {
	case format < 1:
		return &DamagedError{r.name, errors.New("it names no format")}
	case format > Format:
		return &NewerFormatError{r.name, format}
	}
	return nil
}

// Groups returns the number of row groups.
func (r *SegmentReader) Groups() int { return r.parquet.NumRowGroups() }

// Rows returns the pieces of a row group with their bytes.
func (r *SegmentReader) Rows(group int) ([]Row, error) { return readGroup[Row](r, group) }

// Pieces returns the pieces of a row group, and decompresses none of their bytes.
func (r *SegmentReader) Pieces(group int) ([]Piece, error) { return readGroup[Piece](r, group) }

func readGroup[T any](r *SegmentReader, group int) ([]T, error) {
	rows, err := readRowGroup[T](r.parquet, group)
	if err != nil {
		return nil, &DamagedError{r.name, err}
	}
	return rows, nil
}

// Close releases the file.
func (r *SegmentReader) Close() error { return r.file.Close() }

// IsSound reports whether the row holds the bytes that were committed.
func (r Row) IsSound() bool { return int64(len(r.Data)) == r.Length && HashOf(r.Data) == r.DataHash }

// EachGroup calls visit with every row group of a segment, in order.
func (a *Archive) EachGroup(name string, visit func(group int, rows []Row) error) error {
	reader, err := a.OpenSegment(name)
	if err != nil {
		return err
	}
	defer reader.Close()
	for group := range reader.Groups() {
		rows, err := reader.Rows(group)
		if err != nil {
			return err
		}
		if err := visit(group, rows); err != nil {
			return err
		}
	}
	return nil
}

// Entries returns where each piece of a segment is, without reading its bytes.
func (a *Archive) Entries(name string) ([]Entry, error) {
	reader, err := a.OpenSegment(name)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var entries []Entry
	for group := range reader.Groups() {
		pieces, err := reader.Pieces(group)
		if err != nil {
			return nil, err
		}
		for row, piece := range pieces {
			entries = append(entries, Entry{Piece: piece, Segment: name, RowGroup: int64(group), Row: int64(row)})
		}
	}
	return entries, nil
}
