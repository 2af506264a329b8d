package archive

import (
	"math/bits"
	"sync"
)

// recycler is an Arrow allocator that hands out again what Arrow has freed. A
// reader takes 16 kB for each column and megabytes for a page of text, and
// clearing and collecting those took longer than decompressing.
type recycler struct {
	bySize [4 * bits.UintSize]sync.Pool
}

var readBuffers recycler

// poolOf rounds a size up to three significant bits, so that similar pages share buffers.
func (r *recycler) poolOf(size int) (pool *sync.Pool, capacity int) {
	shift := max(bits.Len(uint(size-1)), 6) - 3
	steps := max((size-1)>>shift+1, 5)
	return &r.bySize[4*shift+steps-5], steps << shift
}

func (r *recycler) Allocate(size int) []byte {
	pool, capacity := r.poolOf(max(size, 1))
	if buffer, ok := pool.Get().(*[]byte); ok {
		return (*buffer)[:size]
	}
	return make([]byte, size, capacity)
}

func (r *recycler) Reallocate(size int, old []byte) []byte {
	grown := r.Allocate(size)
	copy(grown, old)
	r.Free(old)
	return grown
}

func (r *recycler) Free(buffer []byte) {
	const mostKept = 16 << 20 // only a very long line takes more
	pool, capacity := r.poolOf(max(cap(buffer), 1))
	if capacity == cap(buffer) && capacity <= mostKept {
		pool.Put(&buffer)
	}
}
