package archive

import (
	"errors"
	"fmt"
	"time"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
)

// maxGroupRows is far above what cclake writes; it keeps a damaged count from
// allocating without bound.
const maxGroupRows = 1 << 20

func openParquet(r parquet.ReaderAtSeeker, options ...file.ReadOption) (reader *file.Reader, err error) {
	defer recoverInto(&err)
	return file.NewParquetReader(r, options...)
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

// readRowGroup reads the columns that T names, and no others.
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
	case bytesColumn:
		return readCells(chunk, c, rows, same[parquet.ByteArray])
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
