package etl

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// Comparison is how an archive and its sources differ.
type Comparison struct {
	// Archived counts one version of each file, the one that a restore writes.
	Archived Amount
	// OnlyArchived is the part of that whose files no source has any more.
	OnlyArchived Amount
	Pending      []PendingFile
	// Unreadable has an error for each source file or folder that cannot be read.
	Unreadable []error
	// Listed are the files in the sources, and Links those that are not followed whole.
	Listed []source.File
	Links  []string
	// Excluded is what each exclude keeps out.
	Excluded []exclude.Effect
}

// Amount is a number of files and their size in the sources.
type Amount struct {
	Files int
	Bytes int64
}

// PendingFile is a source file with bytes that the archive lacks.
type PendingFile struct {
	source.File
	NewBytes int64
}

// Compare finds what a snapshot would add, and changes nothing.
func (r *Reader) Compare(ctx context.Context, options Options) (Comparison, error) {
	options.Sizes = cmp.Or(options.Sizes, defaultSizes)
	// A file that the last snapshot archived or excluded is not pending, even if
	// that snapshot had other options.
	settled := &manifest{Seen: map[string]seen{}}
	for dir, known := range r.manifest.Seen {
		known.Options = options.label()
		settled.Seen[dir] = known
	}
	changes := findChanges(options, settled)
	c := Comparison{Listed: changes.Files, Links: changes.Links, Excluded: changes.filter.Effects()}
	c.Archived, c.OnlyArchived = r.amounts(changes.Files)
	var err error
	c.Pending, c.Unreadable, err = r.pending(ctx, changes)
	c.Unreadable = slices.DeleteFunc(append(c.Unreadable, changes.Problems...), source.HasVanished)
	return c, err
}

func (r *Reader) amounts(listed []source.File) (archived, onlyArchived Amount) {
	// A session's files are the same ones in whichever folder they lie.
	identity := func(path string) string {
		if transcript.Locate(path).SessionID != "" {
			return archive.WithinFolder(path)
		}
		return path
	}
	isListed := make(map[string]bool, len(listed))
	for _, file := range listed {
		isListed[identity(file.Path)] = true
	}
	for _, file := range restore.Choose(r.Index) {
		archived.Files++
		archived.Bytes += file.Last.End()
		if !isListed[identity(file.Path)] {
			onlyArchived.Files++
			onlyArchived.Bytes += file.Last.End()
		}
	}
	return archived, onlyArchived
}

// pending goes by content, so a file that was only touched or moved is not among those it returns.
func (r *Reader) pending(ctx context.Context, changes *changes) (files []PendingFile, unreadable []error, err error) {
	entries := make([]archive.Entry, len(r.Index.Entries()))
	for i, entry := range r.Index.Entries() {
		entries[i] = *entry
	}
	changes.findHeads(entries)

	var collecting sync.Mutex
	err = parallel.Each(ctx, len(changes.changed), func(_ context.Context, i int) error {
		reader, head, err := changes.open(changes.changed[i])
		collecting.Lock()
		defer collecting.Unlock()
		switch {
		case err != nil:
			unreadable = append(unreadable, err)
			return nil
		case head == nil:
			files = append(files, PendingFile{reader.File, reader.File.Size})
		case head.End() < reader.File.Size:
			files = append(files, PendingFile{reader.File, reader.File.Size - head.End()})
		}
		return reader.Close()
	})
	slices.SortFunc(files, func(a, b PendingFile) int { return cmp.Compare(a.Path, b.Path) })
	return files, unreadable, err
}
