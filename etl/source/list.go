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
	"github.com/cclake/cclake/etl/platform"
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
	changedAt, inode := platform.ChangeOf(info)
	return File{Source: source, Path: path, Size: info.Size(), ModifiedAt: info.ModTime(), changedAt: changedAt, inode: inode}
}

// OSPath returns the name by which the file is opened.
func (f File) OSPath() string {
	return filepath.Join(f.Source, filepath.FromSlash(archive.UnescapePath(f.Path)))
}

// Open opens the file, which Claude Code stays free to move or delete.
func (f File) Open() (*os.File, error) { return platform.Open(f.OSPath()) }

// Fingerprint changes with the file's place, size, times or inode. While it is
// the same, the file need not be read.
func (f File) Fingerprint() uint64 {
	facts := append(append(append(make([]byte, 0, 512), f.Source...), 0), f.Path...)
	for _, number := range []int64{f.Size, f.ModifiedAt.UnixNano(), f.changedAt.UnixNano(), int64(f.inode)} {
		facts = binary.LittleEndian.AppendUint64(facts, uint64(number))
	}
	return xxh3.Hash(facts)
}

// Listing is what lies below a source.
type Listing struct {
	// Files has a folder's files together.
	Files []File
	// Links lead out of the source, and are followed only to transcripts.
	Links []string
	// Problems has an error for each file or folder that cannot be read.
	Problems []error
}

// List lists the source, without the folders to skip, such as an archive inside it.
func (s Source) List(skip ...string) Listing {
	top := walk{source: s.Dir}
	start := trail{roots: []string{s.Dir}}
	for _, dir := range skip {
		if info, err := os.Stat(dir); err == nil {
			start.closed = append(start.closed, info)
		}
	}
	entries, start := top.enter("", start)
	walks := make([]walk, len(entries))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		workers.Go(func() error {
			walks[i].source = s.Dir
			walks[i].visit(entry.Name(), entry, start)
			return nil
		})
	}
	_ = workers.Wait() // a walk keeps its own errors
	count := 0
	for _, w := range walks {
		count += len(w.Files)
	}
	top.Files = make([]File, 0, count)
	for _, w := range walks {
		top.Add(w.Listing)
	}
	return top.Listing
}

// Add appends another listing.
func (l *Listing) Add(more Listing) {
	l.Files = append(l.Files, more.Files...)
	l.Links = append(l.Links, more.Links...)
	l.Problems = append(l.Problems, more.Problems...)
}

type walk struct {
	source string
	Listing
}

// trail is how a walk has come to a folder.
type trail struct {
	closed    []fs.FileInfo // the folders to skip, and those that a link must not lead back to
	roots     []string      // the source, and the linked folders that are followed whole
	isOutside bool          // another link has led out of the roots
}

var errNotAFile = errors.New("not a regular file")

func (w *walk) visit(name string, info fs.FileInfo, t trail) {
	isWanted := !t.isOutside || transcriptName.MatchString(info.Name())
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		var err error
		info, err = os.Stat(w.path(name))
		if err != nil {
			if isWanted {
				w.Problems = append(w.Problems, err)
			}
			return
		}
		if !t.isOutside {
			t, isWanted = w.follow(name, info.IsDir(), t)
		}
	}
	switch {
	case info.IsDir() && (!t.isOutside || !isMemory(name)):
		entries, t := w.enter(name, t)
		for _, child := range entries {
			w.visit(name+"/"+child.Name(), child, t)
		}
	case !isWanted:
	case info.Mode().IsRegular():
		w.Files = append(w.Files, describe(w.source, archive.EscapePath(name), info))
	default:
		w.Problems = append(w.Problems, &fs.PathError{Op: "read", Path: w.path(name), Err: errNotAFile})
	}
}

func (w *walk) path(name string) string { return filepath.Join(w.source, name) }

// enter lists a folder, unless it is closed.
func (w *walk) enter(name string, t trail) (entries []fs.FileInfo, within trail) {
	var info fs.FileInfo
	dir, err := platform.Open(w.path(name))
	if err == nil {
		defer dir.Close()
		info, err = dir.Stat()
	}
	if err == nil && !slices.ContainsFunc(t.closed, func(closed fs.FileInfo) bool { return os.SameFile(closed, info) }) {
		entries, err = dir.Readdir(0)
	}
	if err != nil && !HasVanished(err) && !t.isOutside {
		w.Problems = append(w.Problems, err)
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) })
	t.closed = append(slices.Clip(t.closed), info)
	return entries, t
}

// HasVanished reports whether an error only says that a listed file has since
// expired or moved, which is no fault.
func HasVanished(err error) bool { return errors.Is(err, fs.ErrNotExist) }
