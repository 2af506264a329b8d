//go:build !linux

package archive

func newBuffer(size int) []byte { return make([]byte, size) }
