package archive

import (
	"errors"
	"io"
	"time"
	"unsafe"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// parquetWriter writes structs of type T through Arrow's column writers.
type parquetWriter[T any] struct {
	file    *file.Writer
	columns []column
}

func newParquetWriter[T any](w io.Writer) (*parquetWriter[T], error) {
	columns := columnsOf[T]()
	options := []parquet.WriterProperty{
		parquet.WithCompression(compress.Codecs.Zstd),
		parquet.WithCompressionLevel(zstdLevel),
		parquet.WithDictionaryDefault(false),
		parquet.WithStats(false),
		// One page a column chunk, so that zstd sees all of it at once.
		parquet.WithDataPageSize(1 << 30),
		// Fixed, so that the same rows give the same file in every release.
		parquet.WithCreatedBy("cclake"),
	}
	fields := make(schema.FieldList, len(columns))
	for i, c := range columns {
		fields[i] = c.node()
		options = append(options, parquet.WithDictionaryFor(c.name, c.kind == textColumn), parquet.WithStatsFor(c.name, c.kind == timeColumn))
	}
	root, err := schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1)
	if err != nil {
		return nil, err
	}
	// Arrow would close w if it could.
	writer, err := file.NewParquetWriterWithError(struct{ io.Writer }{w}, root, file.WithWriterProps(parquet.NewWriterProperties(options...)))
	return &parquetWriter[T]{file: writer, columns: columns}, err
}

func (w *parquetWriter[T]) writeRowGroup(rows []T) (err error) {
	defer recoverInto(&err)
	group, err := w.file.AppendRowGroupChecked()
	if err != nil {
		return err
	}
	for _, c := range w.columns {
		chunk, err := group.NextColumn()
		if err != nil {
			return err
		}
		if err := errors.Join(writeColumn(chunk, c, rows), chunk.Close()); err != nil {
			return err
		}
	}
	return group.Close()
}

func writeColumn[T any](chunk file.ColumnChunkWriter, c column, rows []T) error {
	switch c.kind {
	case textColumn:
		return writeCells(chunk, c, rows, func(text *string) (parquet.ByteArray, bool) {
			return unsafe.Slice(unsafe.StringData(*text), len(*text)), *text != ""
		})
	case timeColumn:
		return writeCells(chunk, c, rows, func(at *time.Time) (int64, bool) { return at.UnixMicro(), !at.IsZero() })
	case bytesColumn:
		return writeCells(chunk, c, rows, always[parquet.ByteArray])
	case intColumn:
		return writeCells(chunk, c, rows, always[int64])
	case floatColumn:
		return writeCells(chunk, c, rows, always[float64])
	default:
		return writeCells(chunk, c, rows, always[bool])
	}
}

func always[V any](field *V) (V, bool) { return *field, true }

type batchWriter[V any] interface {
	WriteBatch(values []V, defined, repeated []int16) (int64, error)
}

func writeCells[T, F, V any](chunk file.ColumnChunkWriter, c column, rows []T, encode func(*F) (value V, isSet bool)) error {
	values, defined := make([]V, 0, len(rows)), make([]int16, len(rows))
	for i := range rows {
		if value, isSet := encode(cell[F](c, &rows[i])); isSet {
			values, defined[i] = append(values, value), 1
		}
	}
	_, err := chunk.(batchWriter[V]).WriteBatch(values, defined, nil)
	return err
}

func (w *parquetWriter[T]) close() (err error) {
	defer recoverInto(&err)
	return w.file.Close()
}
