package platform

import (
	"io/fs"
	"syscall"
	"time"
)

// ChangeOf makes do with the times of writing and of creation, since Windows lists
// neither a time of change nor an inode.
func ChangeOf(info fs.FileInfo) (changedAt time.Time, inode uint64) {
	created := info.Sys().(*syscall.Win32FileAttributeData).CreationTime
	return info.ModTime(), uint64(created.Nanoseconds())
}
