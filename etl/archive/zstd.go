package archive

import (
	"fmt"
	"sync"

	"github.com/DataDog/zstd"
	"github.com/apache/arrow-go/v18/parquet/compress"
)

// Level 3 is no slower than 1 on transcripts, which repeat themselves. Columns
// of ids and counts gain nothing from it.
const zstdLevel, columnLevel = 3, 1

// libzstd is the C library as an Arrow codec. It is faster than the Go port
// that Arrow ships, and compressing is most of a first snapshot.
type libzstd struct{ contexts sync.Pool }

var codec = &libzstd{contexts: sync.Pool{New: func() any { return zstd.NewCtx() }}}

func init() { compress.RegisterCodec(compress.Codecs.Zstd, codec) }

func (z *libzstd) Encode(dst, src []byte) []byte { return z.EncodeLevel(dst, src, zstdLevel) }

// EncodeLevel and Decode panic because the interface has no errors; the
// readers and writers of this package turn that back into one.
func (z *libzstd) EncodeLevel(dst, src []byte, level int) []byte {
	context := z.contexts.Get().(zstd.Ctx)
	defer z.contexts.Put(context)
	out, err := context.CompressLevel(dst, src, level)
	if err != nil {
		panic(err)
	}
	return out
}

func (z *libzstd) Decode(dst, src []byte) []byte {
	context := z.contexts.Get().(zstd.Ctx)
	defer z.contexts.Put(context)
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

// recoverInto turns a panic into an error. Arrow panics on some bad input.
func recoverInto(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("%v", problem)
	}
}
