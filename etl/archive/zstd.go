package archive

/*
#include <stdlib.h>

// github.com/DataDog/zstd links libzstd, and wraps all but these of its stable API.
void  *ZSTD_createCCtx(void);
size_t ZSTD_freeCCtx(void *context);
size_t ZSTD_CCtx_setParameter(void *context, int parameter, int value);
size_t ZSTD_compress2(void *context, void *dst, size_t capacity, const void *src, size_t size);
*/
import "C"

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/DataDog/zstd"
	"github.com/apache/arrow-go/v18/parquet/compress"
)

// The numbers of the parameters in zstd.h, which the wrapper cannot set.
const zstdLevel, zstdWindowLog, zstdHashLog = 100, 101, 102

// Transcripts repeat long passages far apart. The quickest search over a whole
// page finds as much as level 3 does in its 2 MB, in three quarters of the time.
var zstdParameters = map[C.int]C.int{zstdLevel: 1, zstdWindowLog: 24, zstdHashLog: 16}

type compressor struct{ context unsafe.Pointer }

func newCompressor() any {
	c := &compressor{C.ZSTD_createCCtx()}
	for parameter, value := range zstdParameters {
		C.ZSTD_CCtx_setParameter(c.context, parameter, value)
	}
	runtime.AddCleanup(c, func(context unsafe.Pointer) { C.ZSTD_freeCCtx(context) }, c.context)
	return c
}

// libzstd is the C library as an Arrow codec. It is faster than the Go port
// that Arrow ships. Its methods panic because the interface has no errors; the
// readers and writers of this package turn that back into one.
type libzstd struct{ compressors, decompressors sync.Pool }

var codec = &libzstd{sync.Pool{New: newCompressor}, sync.Pool{New: func() any { return zstd.NewCtx() }}}

func init() { compress.RegisterCodec(compress.Codecs.Zstd, codec) }

func (z *libzstd) Encode(dst, src []byte) []byte {
	c := z.compressors.Get().(*compressor)
	defer z.compressors.Put(c)
	dst = slices.Grow(dst[:0], zstd.CompressBound(len(src)))
	size := C.ZSTD_compress2(c.context,
		unsafe.Pointer(unsafe.SliceData(dst)), C.size_t(cap(dst)), unsafe.Pointer(unsafe.SliceData(src)), C.size_t(len(src)))
	if code := int(size); code < 0 {
		panic(zstd.ErrorCode(code))
	}
	return dst[:size]
}

// roomToCompress returns room for the worst case, of which a tenth is usually touched.
// On Go's heap all of it would be cleared, and let as much garbage pile up again.
func roomToCompress(plain int) (room []byte, free func()) {
	size := zstd.CompressBound(plain)
	start := C.malloc(C.size_t(size))
	return unsafe.Slice((*byte)(start), size), func() { C.free(start) }
}

func (z *libzstd) EncodeLevel(dst, src []byte, _ int) []byte { return z.Encode(dst, src) }

func (z *libzstd) Decode(dst, src []byte) []byte {
	context := z.decompressors.Get().(zstd.Ctx)
	defer z.decompressors.Put(context)
	if len(dst) == 0 {
		return dst
	}
	size, err := context.DecompressInto(dst, src)
	if err != nil {
		panic(err)
	}
	return dst[:size]
}

func (*libzstd) CompressBound(size int64) int64 { return int64(zstd.CompressBound(int(size))) }
