// Package archive commits, reads and verifies the Parquet files of an archive.
// It knows bytes and where they came from, never what a line means.
// docs/internals/format.md states the invariants that its write order follows from.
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
	spareDir   = "spare"
	scratchDir = "tmp"
)

// CatalogName is the catalog's file in an archive.
const CatalogName = "cclake.duckdb"

// StateName is the file that says which archive this is, and what it should hold.
const StateName = "cclake.state"

const lockName = "lock"

// Archive is one archive folder. Every change to it goes through FS.
type Archive struct {
	Dir string
	FS  FS

	segmentDir string
}

// At returns the archive in dir, which need not exist yet.
func At(dir string) *Archive { return &Archive{Dir: dir, FS: OS{}, segmentDir: RawDir} }

// Spare returns the archive with spare/ in the place of raw/.
func (a *Archive) Spare() *Archive { return &Archive{Dir: a.Dir, FS: a.FS, segmentDir: spareDir} }

// Damaged returns the archive with damaged/ in the place of raw/.
func (a *Archive) Damaged() *Archive { return &Archive{Dir: a.Dir, FS: a.FS, segmentDir: DamagedDir} }

// SegmentPath returns where a segment lies.
func (a *Archive) SegmentPath(name string) string { return a.Path(a.segmentDir, name) }

// IsAt reports whether dir is the archive's folder, under whichever name.
func (a *Archive) IsAt(dir string) bool {
	here, hereErr := os.Stat(a.Dir)
	there, thereErr := os.Stat(dir)
	return a.Dir == dir || hereErr == nil && thereErr == nil && os.SameFile(here, there)
}

// Path returns the path of a file or folder in the archive.
func (a *Archive) Path(parts ...string) string {
	return filepath.Join(a.Dir, filepath.Join(parts...))
}

// Exists reports whether the folder holds an archive, even an empty one.
func (a *Archive) Exists() bool {
	info, err := os.Stat(a.Path(RawDir))
	return err == nil && info.IsDir() && a.CheckFolder() == nil
}

// Lock makes the caller the only writer, and creates the archive if need be.
// It calls waiting once if it has to queue. The system drops the lock of a
// process that dies, so there is never a stale one.
func (a *Archive) Lock(ctx context.Context, waiting func()) (unlock func(), err error) {
	if err := a.CheckFolder(); err != nil {
		return nil, err
	}
	if err := a.Create(); err != nil {
		return nil, fmt.Errorf("create the archive: %w", err)
	}
	lock := flock.New(a.Path(lockName), flock.SetPermissions(0o600))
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
	lock := flock.New(a.Path(lockName), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	isFree, err := lock.TryRLock()
	return err == nil && !isFree
}

// Create makes the folders. One that is there already keeps its mode, since all
// that goes into it is private.
func (a *Archive) Create() error {
	if a.Exists() {
		return nil
	}
	if err := a.FS.MkdirAll(a.Path(RawDir)); err != nil {
		return err
	}
	return errors.Join(a.FS.SyncDir(a.Dir), a.FS.SyncDir(filepath.Dir(a.Dir)))
}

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

// ReplaceDurably is Replace for a file that cannot be derived again.
func (a *Archive) ReplaceDurably(path string, content []byte) error {
	scratch := a.Scratch()
	if err := a.Replace(scratch, content); err != nil {
		return err
	}
	return a.Publish(scratch, path)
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
	if err := a.FS.MkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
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
