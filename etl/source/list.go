package source

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/etl/archive"
)

// File is a file below a source, as it was when listed or opened.
type File struct {
	Source     string // Source.Dir
	Path       string // below it, in the form that the archive stores
	Size       int64
	ModifiedAt time.Time
	changedAt  time.Time
	inode      uint64
}

func describe(source, path string, info fs.FileInfo) File {
	changedAt, inode := changeOf(info)
	return File{Source: source, Path: path, Size: info.Size(), ModifiedAt: info.ModTime(), changedAt: changedAt, inode: inode}
}

// OSPath returns the name by which the file is opened.
func (f File) OSPath() string {
	return filepath.Join(f.Source, filepath.FromSlash(archive.UnescapePath(f.Path)))
}

// Fingerprint changes with the file's place, size, times or inode. While it is
// the same, the file need not be read.
func (f File) Fingerprint() uint64 {
	facts := append(append(append(make([]byte, 0, 512), f.Source...), 0), f.Path...)
	for _, number := range []int64{f.Size, f.ModifiedAt.UnixNano(), f.changedAt.UnixNano(), int64(f.inode)} {
		facts = binary.LittleEndian.AppendUint64(facts, uint64(number))
	}
	return xxh3.Hash(facts)
}

// List returns every file below the source, a folder's files together, and an
// error for each file or folder that cannot be read. It follows links.
func (s Source) List() ([]File, []error) {
	top := walk{source: s.Dir}
	entries, root := top.enter("", nil)
	walks := make([]walk, len(entries))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		workers.Go(func() error {
			walks[i].source = s.Dir
			walks[i].visit(entry.Name(), entry, root)
			return nil
		})
	}
	_ = workers.Wait() // a walk keeps its own errors
	count := 0
	for _, w := range walks {
		count += len(w.files)
	}
	top.files = make([]File, 0, count)
	for _, w := range walks {
		top.files, top.problems = append(top.files, w.files...), append(top.problems, w.problems...)
	}
	return top.files, top.problems
}

type walk struct {
	source   string
	files    []File
	problems []error
}

var errNotAFile = errors.New("not a regular file")

func (w *walk) visit(name string, info fs.FileInfo, ancestors []fs.FileInfo) {
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		var err error
		if info, err = os.Stat(filepath.Join(w.source, name)); err != nil {
			w.problems = append(w.problems, err)
			return
		}
	}
	switch {
	case info.Mode().IsRegular():
		w.files = append(w.files, describe(w.source, archive.EscapePath(name), info))
	case info.IsDir():
		entries, ancestors := w.enter(name, ancestors)
		for _, child := range entries {
			w.visit(name+"/"+child.Name(), child, ancestors)
		}
	default:
		w.problems = append(w.problems, &fs.PathError{Op: "read", Path: filepath.Join(w.source, name), Err: errNotAFile})
	}
}

// enter lists a folder, unless a link has led back to one that is being listed.
func (w *walk) enter(name string, ancestors []fs.FileInfo) (entries, within []fs.FileInfo) {
	var info fs.FileInfo
	dir, err := os.Open(filepath.Join(w.source, name))
	if err == nil {
		defer dir.Close()
		info, err = dir.Stat()
	}
	if err == nil && !slices.ContainsFunc(ancestors, func(above fs.FileInfo) bool { return os.SameFile(above, info) }) {
		entries, err = dir.Readdir(0)
	}
	if err != nil && !HasVanished(err) {
		w.problems = append(w.problems, err)
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, append(slices.Clip(ancestors), info)
}

// HasVanished reports whether an error only says that a listed file has since
// expired or moved, which is no fault.
func HasVanished(err error) bool { return errors.Is(err, fs.ErrNotExist) }
