package restore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/platform"
	"github.com/cclake/cclake/etl/userinput"
)

// Result is what a restore wrote.
type Result struct {
	Files int
	Bytes int64
	// Existing are the paths that were left as they are.
	Existing []string
	// Failed has an error for each file that could not be restored whole.
	Failed []error
	// Redacted counts the files that have filler where text was forgotten.
	Redacted int
	// WithOtherVersions counts the files of which another version holds more.
	WithOtherVersions int
}

// target is a file in the making. It gets its name only when it is whole.
type target struct {
	File
	path, scratch string
	damage        error
}

// Write restores files below dir, and overwrites nothing. With allVersions,
// each other version that holds more is written beside its file.
func Write(ctx context.Context, dir string, index *archive.Index, fetch archive.Fetcher, files []File, allVersions bool) (Result, error) {
	w := writer{dir: dir, index: index, fetch: fetch}
	if err := platform.MkdirAll(dir); err != nil {
		return Result{}, err
	}
	others, err := w.write(ctx, files)
	if err == nil && allVersions {
		w.result.WithOtherVersions = 0
		_, err = w.write(ctx, others)
	}
	return w.result, err
}

type writer struct {
	dir    string
	index  *archive.Index
	fetch  archive.Fetcher
	result Result
}

// write restores files, and returns their other versions that hold more.
func (w *writer) write(ctx context.Context, files []File) (others []File, err error) {
	scratch, err := os.MkdirTemp(w.dir, ".restoring-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	var targets, owners []*target
	var pieces []*archive.Entry
	for i, file := range files {
		t := &target{File: file, scratch: filepath.Join(scratch, fmt.Sprint(i))}
		local := filepath.FromSlash(archive.UnescapePath(file.Path))
		t.path = filepath.Join(w.dir, local)
		if !filepath.IsLocal(local) {
			w.result.Failed = append(w.result.Failed, fmt.Errorf("%s is no path below projects/ on this system", userinput.Quote(file.Path)))
			continue
		}
		if _, err := os.Lstat(t.path); err == nil {
			others = append(others, w.leave(t)...)
			continue
		}
		chain := w.index.Chain(file.Last)
		if chain == nil {
			chain, t.damage = w.index.Remains(file.Last), errors.New("a segment with an earlier part of it is missing or damaged")
		}
		if slices.ContainsFunc(chain, func(e *archive.Entry) bool { return e.IsRedacted }) {
			w.result.Redacted++
		}
		targets, pieces = append(targets, t), append(pieces, chain...)
		owners = append(owners, slices.Repeat([]*target{t}, len(chain))...)
	}

	var noting sync.Mutex
	err = w.fetch(ctx, pieces, func(i int, data []byte, damage error) error {
		if damage != nil {
			noting.Lock()
			defer noting.Unlock()
			owners[i].damage = damage
			return nil
		}
		return writeAt(owners[i].scratch, data, pieces[i].Offset)
	})
	if err != nil {
		return nil, err
	}
	for _, t := range targets {
		more := t.otherVersions(t.scratch)
		err := t.finish()
		if errors.Is(err, errTaken) {
			others = append(others, w.leave(t)...)
			continue
		}
		others = append(others, more...)
		if len(more) > 0 {
			w.result.WithOtherVersions++
		}
		if err != nil {
			w.result.Failed = append(w.result.Failed, err)
			continue
		}
		w.result.Files++
		w.result.Bytes += t.Last.End()
	}
	return others, nil
}

// leave notes a file that exists, and returns the versions that hold more than it.
func (w *writer) leave(t *target) []File {
	w.result.Existing = append(w.result.Existing, t.path)
	return t.otherVersions(t.path)
}

func writeAt(path string, data []byte, offset int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(data, offset)
	return errors.Join(err, file.Close())
}

// finish gives the file its name. One with gaps gets a name that says so.
func (t *target) finish() error {
	if err := platform.MkdirAll(filepath.Dir(t.path)); err != nil {
		return err
	}
	if t.damage == nil {
		return giveName(t.scratch, t.path)
	}
	problem := fmt.Errorf("%s is not restored: %w", t.path, t.damage)
	partial := t.path + ".partial"
	if giveName(t.scratch, partial) == nil {
		return fmt.Errorf("%w; what is left of it is in %s", problem, filepath.Base(partial))
	}
	return problem
}

var errTaken = errors.New("the name is taken")

// giveName makes a link, which unlike a rename cannot replace a file that
// Claude Code has just written. On a disk without links it checks, and then renames.
func giveName(scratch, path string) error {
	if os.Link(scratch, path) == nil {
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return errTaken
	}
	return os.Rename(scratch, path)
}

// otherVersions returns those that are not just the beginning of the file at path.
func (t *target) otherVersions(path string) []File {
	var files []File
	for _, other := range t.Others {
		if !beginsWith(path, other) {
			name := t.Path + ".version-" + other.ArchivedAt.UTC().Format("20060102T150405.000000Z")
			files = append(files, File{Path: name, Last: other})
		}
	}
	return files
}

func beginsWith(path string, last *archive.Entry) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var hasher archive.Hasher
	_, err = io.CopyN(&hasher, file, last.End())
	return err == nil && hasher.Sum() == last.HashThrough
}
