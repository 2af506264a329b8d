package platform

import (
	"io/fs"
	"syscall"
	"time"
)

// ChangeOf returns when anything about a file last changed, and what tells it from a file that replaces it.
func ChangeOf(info fs.FileInfo) (changedAt time.Time, inode uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return time.Unix(stat.Ctim.Unix()), stat.Ino
}
