package archive

import (
	"encoding/binary"
	"slices"
	"sync"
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

type pageBuffers struct{ plain, compressed []byte }

var sparePageBuffers = sync.Pool{New: func() any { return new(pageBuffers) }}

// writeBytesPage writes a column of bytes as one page, so that zstd sees all of
// it at once. Arrow's column writer would allocate and clear three buffers of
// that size for each page, which takes as long as the compression.
func writeBytesPage[T any](pages file.PageWriter, c column, rows []T) error {
	buffers := sparePageBuffers.Get().(*pageBuffers)
	defer sparePageBuffers.Put(buffers)
	size := 0
	for i := range rows {
		size += 4 + len(*cell[[]byte](c, &rows[i]))
	}
	plain := buffers.plain[:0]
	if cap(plain) < size {
		const slack = 2 << 20 // so that the next page seldom needs new buffers
		plain = slices.Grow(plain, size+min(size, slack))
		buffers.compressed = make([]byte, codec.CompressBound(int64(cap(plain))))
	}
	for i := range rows {
		data := *cell[[]byte](c, &rows[i])
		plain = append(binary.LittleEndian.AppendUint32(plain, uint32(len(data))), data...)
	}
	buffers.plain = plain

	page := memory.NewBufferBytes(codec.Encode(buffers.compressed, plain))
	levels := parquet.Encodings.RLE
	if _, err := pages.WriteDataPage(file.NewDataPageV1(page, int32(len(rows)), parquet.Encodings.Plain, levels, levels, int32(size))); err != nil {
		return err
	}
	return pages.Close(false, false)
}
