package source

import (
	"io/fs"
	"syscall"
	"time"
)

// Windows lists neither a time of change nor an inode. The time of creation
// stands in for the inode: it tells a replaced file from the old one.
func changeOf(info fs.FileInfo) (changedAt time.Time, inode uint64) {
	created := info.Sys().(*syscall.Win32FileAttributeData).CreationTime
	return info.ModTime(), uint64(created.Nanoseconds())
}
