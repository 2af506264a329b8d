package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
)

// maxGroupRows is far above what cclake writes; it keeps a damaged count from
// allocating without bound.
const maxGroupRows = 1 << 20

func openParquet(r parquet.ReaderAtSeeker) (reader *file.Reader, err error) {
	defer recoverInto(&err)
	properties := parquet.NewReaderProperties(&readBuffers)
	// The longest line may hardly compress.
	properties.MaxCompressedPageSize = properties.MaxUncompressedPageSize
	return file.NewParquetReader(r, file.WithReadProps(properties))
}

// recoverInto turns a panic into an error. Arrow panics on some bad input.
func recoverInto(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("%v", problem)
	}
}

func rowGroup(reader *file.Reader, index int) (*file.RowGroupReader, error) {
	group := reader.RowGroup(index)
	if group.NumRows() > maxGroupRows {
		return nil, fmt.Errorf("row group of %d rows", group.NumRows())
	}
	return group, nil
}

// readRowGroup reads the columns that T names, and no others. For one of bytes, see readInPlace.
func readRowGroup[T any](reader *file.Reader, index int) (rows []T, err error) {
	defer recoverInto(&err)
	group, err := rowGroup(reader, index)
	if err != nil {
		return nil, err
	}
	rows = make([]T, group.NumRows())
	for _, c := range columnsOf[T]() {
		chunk, err := group.Column(reader.MetaData().Schema.ColumnIndexByName(c.name))
		if err == nil {
			err = errors.Join(readColumn(chunk, c, rows), chunk.Close())
		}
		if err != nil {
			return nil, fmt.Errorf("column %s: %w", c.name, err)
		}
	}
	return rows, nil
}

// readInPlace returns a column of bytes where they were decompressed. They are
// valid until chunk is closed.
func readInPlace(reader *file.Reader, index int, name string) (data []parquet.ByteArray, chunk io.Closer, err error) {
	defer recoverInto(&err)
	group, err := rowGroup(reader, index)
	if err != nil {
		return nil, nil, err
	}
	untyped, err := group.Column(reader.MetaData().Schema.ColumnIndexByName(name))
	if err != nil {
		return nil, nil, err
	}
	column, count := untyped.(*file.ByteArrayColumnChunkReader), group.NumRows()
	data = make([]parquet.ByteArray, count)
	_, read, err := column.ReadBatchInPage(count, data, nil, nil)
	if err == nil && int64(read) < count { // the next page takes the place of this one
		for i := range read {
			data[i] = bytes.Clone(data[i])
		}
		var more int
		_, more, err = column.ReadBatch(count-int64(read), data[read:], nil, nil)
		read += more
	}
	if err == nil && int64(read) != count {
		err = fmt.Errorf("%d values for %d rows", read, count)
	}
	return data, column, errors.Join(err, column.Err())
}

func readColumn[T any](chunk file.ColumnChunkReader, c column, rows []T) error {
	switch c.kind {
	case textColumn:
		var last string // neighbours often repeat, and can share one string
		return readCells(chunk, c, rows, func(text parquet.ByteArray) string {
			if string(text) != last {
				last = string(text)
			}
			return last
		})
	case timeColumn:
		return readCells(chunk, c, rows, func(micros int64) time.Time { return time.UnixMicro(micros).UTC() })
	case intColumn:
		return readCells(chunk, c, rows, same[int64])
	case floatColumn:
		return readCells(chunk, c, rows, same[float64])
	default:
		return readCells(chunk, c, rows, same[bool])
	}
}

func same[V any](value V) V { return value }

type batchReader[V any] interface {
	ReadBatch(size int64, values []V, defined, repeated []int16) (cells int64, nonNull int, err error)
}

func readCells[T, V, F any](chunk file.ColumnChunkReader, c column, rows []T, decode func(V) F) error {
	values, defined := make([]V, len(rows)), make([]int16, len(rows))
	cells, _, err := chunk.(batchReader[V]).ReadBatch(int64(len(rows)), values, defined, nil)
	err = errors.Join(err, chunk.Err())
	if err != nil {
		return err
	}
	if cells != int64(len(rows)) {
		return fmt.Errorf("%d values for %d rows", cells, len(rows))
	}
	isRequired := chunk.Descriptor().MaxDefinitionLevel() == 0
	for i := range rows {
		if isRequired || defined[i] > 0 {
			*cell[F](c, &rows[i]), values = decode(values[0]), values[1:]
		}
	}
	return nil
}
