package archive

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// newBuffer asks for huge pages. A short run otherwise spends a fifth of its
// time on the faults of touching its buffers for the first time.
func newBuffer(size int) []byte {
	buffer := make([]byte, size)
	if uintptr(unsafe.Pointer(unsafe.SliceData(buffer)))%uintptr(os.Getpagesize()) == 0 {
		_ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) // only advice
	}
	return buffer
}
