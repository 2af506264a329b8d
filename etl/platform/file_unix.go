//go:build unix

package platform

import (
	"os"
	"syscall"
)

// Open opens a file or folder for reading, and leaves others free to write, move
// or delete it. It does not hang on what has become a pipe since it was listed.
func Open(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Rename replaces whatever has the new name. Its readers keep the file that they have open.
func Rename(from, to string) error { return os.Rename(from, to) }

// RemoveAll succeeds if there is nothing to remove.
func RemoveAll(path string) error { return os.RemoveAll(path) }

// IsInUse reports whether a change failed because some program has a file open.
func IsInUse(error) bool { return false }

// SyncFile returns once the file's content would survive a power cut.
func SyncFile(path string) error { return syncPath(path, os.O_RDONLY) }

// SyncDir does the same for the names in a folder.
func SyncDir(path string) error { return syncPath(path, os.O_RDONLY) }
