package archive

import (
	"io"

	"github.com/cclake/cclake/etl/platform"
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

func (OS) Create(path string) (io.WriteCloser, error) { return platform.Create(path) }
func (OS) MkdirAll(path string) error                 { return platform.MkdirAll(path) }
func (OS) SyncFile(path string) error                 { return platform.SyncFile(path) }
func (OS) SyncDir(path string) error                  { return platform.SyncDir(path) }
func (OS) Rename(from, to string) error               { return platform.Rename(from, to) }
func (OS) RemoveAll(path string) error                { return platform.RemoveAll(path) }
