package archive

import (
	"bytes"
	"errors"
	"sync"

	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/file"
)

// borrowData returns the bytes of each piece of a row group where they were
// decompressed. They are valid until release, which the caller always calls.
// Copying them out, and collecting the copies, took as long as decompressing.
func (a *Archive) borrowData(segment string, group int) (data []parquet.ByteArray, release func(), err error) {
	pages := pagePool.Get().(*recycler)
	release = func() {
		pages.isLent = false
		pagePool.Put(pages)
	}
	reader, err := a.openSegment(segment, file.WithReadProps(parquet.NewReaderProperties(pages)))
	if err != nil {
		return nil, release, err
	}
	defer reader.Close()
	data, err = readInPlace(reader.parquet, group)
	if err != nil {
		return nil, release, &DamagedError{segment, err}
	}
	return data, release, nil
}

func readInPlace(reader *file.Reader, index int) (data []parquet.ByteArray, err error) {
	defer recoverInto(&err)
	group, err := rowGroup(reader, index)
	if err != nil {
		return nil, err
	}
	chunk, err := group.Column(reader.MetaData().Schema.ColumnIndexByName("data"))
	if err != nil {
		return nil, err
	}
	column, count := chunk.(*file.ByteArrayColumnChunkReader), group.NumRows()
	data = make([]parquet.ByteArray, count)
	_, read, err := column.ReadBatchInPage(count, data, nil, nil)
	if err == nil && int64(read) < count { // the next page takes the place of this one
		for i := range read {
			data[i] = bytes.Clone(data[i])
		}
		_, _, err = column.ReadBatch(count-int64(read), data[read:], nil, nil)
	}
	return data, errors.Join(err, column.Err())
}

var pagePool = sync.Pool{New: func() any { return &recycler{Allocator: memory.DefaultAllocator} }}

// recycler is an Arrow allocator that gives one buffer, again and again, to the
// first request that is large enough to be for a page of text.
type recycler struct {
	memory.Allocator
	page   []byte
	isLent bool
}

func (r *recycler) Allocate(size int) []byte {
	const smallestPage = 256 << 10
	if r.isLent || size < smallestPage {
		return r.Allocator.Allocate(size)
	}
	if size > len(r.page) {
		r.page = r.Allocator.Allocate(size)
	}
	r.isLent = true
	return r.page[:size:size]
}

func (r *recycler) Reallocate(size int, old []byte) []byte {
	grown := r.Allocate(size)
	copy(grown, old)
	return grown
}
