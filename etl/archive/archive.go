// Package archive commits, reads and verifies the Parquet files of an archive.
// It knows bytes and where they came from, never what a line means.
// docs/format.md states the invariants that its write order follows from.
package archive

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// The folders of an archive.
const (
	RawDir     = "raw"
	TablesDir  = "tables"
	DamagedDir = "damaged"
	scratchDir = "tmp"
)

// Archive is one archive folder. Every change to it goes through FS.
type Archive struct {
	Dir string
	FS  FS
}

// At returns the archive in dir, which need not exist yet.
func At(dir string) *Archive { return &Archive{Dir: dir, FS: OS{}} }

// Path returns the path of a file or folder in the archive.
func (a *Archive) Path(parts ...string) string {
	return filepath.Join(a.Dir, filepath.Join(parts...))
}

// Exists reports whether the folder holds an archive, even an empty one.
func (a *Archive) Exists() bool {
	info, err := os.Stat(a.Path(RawDir))
	return err == nil && info.IsDir()
}

// Lock makes the caller the only writer, and creates the archive if need be.
// It calls waiting once if it has to queue. The system drops the lock of a
// process that dies, so there is never a stale one.
func (a *Archive) Lock(ctx context.Context, waiting func()) (unlock func(), err error) {
	if err := a.CheckFolder(); err != nil {
		return nil, err
	}
	if err := a.create(); err != nil {
		return nil, fmt.Errorf("create the archive: %w", err)
	}
	lock := flock.New(a.Path("lock"), flock.SetPermissions(0o600))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		if waiting != nil {
			waiting()
		}
		_, err = lock.TryLockContext(ctx, 25*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("lock the archive: %w", err)
	}
	if err := errors.Join(a.clearScratch(), a.FS.MkdirAll(a.Path(scratchDir))); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return func() {
		_ = a.clearScratch() // the next writer tries again
		_ = lock.Close()
	}, nil
}

// IsLocked reports whether a writer is at work.
func (a *Archive) IsLocked() bool {
	lock := flock.New(a.Path("lock"), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	isFree, err := lock.TryRLock()
	return err == nil && !isFree
}

// create makes the folders, and closes them to others if somebody else made them.
func (a *Archive) create() error {
	isNew := !a.Exists()
	for _, dir := range []string{a.Dir, a.Path(RawDir)} {
		if err := a.FS.MkdirAll(dir); err != nil {
			return err
		}
		if info, err := os.Stat(dir); err == nil && info.Mode().Perm()&0o077 != 0 {
			_ = os.Chmod(dir, 0o700) // some file systems have no modes
		}
	}
	if !isNew {
		return nil
	}
	return errors.Join(a.FS.SyncDir(a.Dir), a.FS.SyncDir(filepath.Dir(a.Dir)))
}

func (a *Archive) clearScratch() error { return a.FS.RemoveAll(a.Path(scratchDir)) }

// Scratch returns a new path for a file in the making. It lies outside raw/
// but on the same disk, and is cleared when the lock changes hands.
func (a *Archive) Scratch() string { return a.Path(scratchDir, rand.Text()) }

// Replace writes a derived file in one step, so that readers see all of it or
// none. It does not sync: what a power cut spoils fails its hash and is rebuilt.
func (a *Archive) Replace(path string, content []byte) error {
	scratch := a.Scratch()
	if err := a.WriteNew(scratch, func(w io.Writer) error { _, err := w.Write(content); return err }); err != nil {
		return err
	}
	if err := a.FS.MkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	return a.FS.Rename(scratch, path)
}

// WriteNew creates a file and fills it.
func (a *Archive) WriteNew(path string, fill func(io.Writer) error) error {
	file, err := a.FS.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// Publish moves a finished scratch file to its place, durably: the content is
// on disk before it has its name, and the name before Publish returns.
func (a *Archive) Publish(scratch, path string) error {
	if err := a.FS.SyncFile(scratch); err != nil {
		return err
	}
	if err := a.FS.Rename(scratch, path); err != nil {
		return err
	}
	return a.FS.SyncDir(filepath.Dir(path))
}

// readDir lists a folder, which counts as empty while it does not exist.
func readDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}
