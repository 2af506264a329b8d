package archive

import (
	"errors"
	"io"
	"os"
)

// FS is every way in which an archive is changed. Tests put a file system
// here that fails or crashes at each step in turn.
type FS interface {
	// Create makes a new file that only its owner can read.
	Create(path string) (io.WriteCloser, error)
	MkdirAll(path string) error
	// SyncFile returns once the file's content would survive a power cut.
	SyncFile(path string) error
	// SyncDir does the same for the names in a folder.
	SyncDir(path string) error
	// Rename replaces whatever has the new name, in one step.
	Rename(from, to string) error
	// RemoveAll succeeds if there is nothing to remove.
	RemoveAll(path string) error
}

// OS is the real file system.
type OS struct{}

func (OS) Create(path string) (io.WriteCloser, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func (OS) MkdirAll(path string) error   { return os.MkdirAll(path, 0o700) }
func (OS) Rename(from, to string) error { return os.Rename(from, to) }
func (OS) RemoveAll(path string) error  { return os.RemoveAll(path) }

func syncPath(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
