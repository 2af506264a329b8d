package archive

import (
	"time"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
)

func writeColumn[T any](chunk file.ColumnChunkWriter, c column, rows []T) error {
	switch c.kind {
	case textColumn:
		return writeCells(chunk, c, rows, func(text *string) (parquet.ByteArray, bool) {
			return unsafe.Slice(unsafe.StringData(*text), len(*text)), *text != ""
		})
	case timeColumn:
		return writeCells(chunk, c, rows, func(at *time.Time) (int64, bool) { return at.UnixMicro(), !at.IsZero() })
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

// writePage writes a column of bytes that is encoded already, as one page, so
// that zstd sees all of it at once. Arrow's column writer would allocate and
// clear three buffers of that size, which takes as long as the compression.
func writePage(pages file.PageWriter, plain []byte, values int) (compressed int, err error) {
	room, free := roomToCompress(len(plain))
	defer free()
	page, levels := memory.NewBufferBytes(codec.Encode(room, plain)), parquet.Encodings.RLE
	if _, err := pages.WriteDataPage(file.NewDataPageV1(page, int32(values), parquet.Encodings.Plain, levels, levels, int32(len(plain)))); err != nil {
		return 0, err
	}
	return page.Len(), pages.Close(false, false)
}
