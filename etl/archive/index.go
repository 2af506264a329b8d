package archive

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// Index links the source pieces of an archive into versions of files.
type Index struct {
	entries []*Entry                   // in the order of archiving
	endings func() map[ending][]*Entry // made when first needed, which a search never does
	git     []*Entry
}

// ending is a file's content up to some point, whichever folder it lay in.
type ending struct {
	name string
	size int64
	hash Hash
}

func (e *Entry) start() ending { return ending{WithinFolder(e.Path), e.Offset, e.HashBefore} }
func (e *Entry) end() ending   { return ending{WithinFolder(e.Path), e.End(), e.HashThrough} }

// NewIndex indexes the entries that hold source bytes.
func NewIndex(entries []Entry) *Index {
	x := &Index{}
	for i := range entries {
		switch entries[i].Kind {
		case SourceBytes:
			x.entries = append(x.entries, &entries[i])
		case GitHistory:
			x.git = append(x.git, &entries[i])
		}
	}
	x.endings = sync.OnceValue(func() map[ending][]*Entry { return completeEndings(x.entries) })
	slices.SortFunc(x.entries, func(a, b *Entry) int {
		if order := a.ArchivedAt.Compare(b.ArchivedAt); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Path, b.Path), compareBool(a.IsRedacted, b.IsRedacted))
	})
	return x
}

// completeEndings finds the pieces that reach back to 0. A predecessor has a lower offset, so one pass does it.
func completeEndings(entries []*Entry) map[ending][]*Entry {
	entries = slices.Clone(entries)
	slices.SortFunc(entries, func(a, b *Entry) int { return cmp.Compare(a.Offset, b.Offset) })
	endings := make(map[ending][]*Entry, len(entries))
	for _, entry := range entries {
		if entry.Length > 0 && (entry.Offset == 0 || len(endings[entry.start()]) > 0) {
			endings[entry.end()] = append(endings[entry.end()], entry)
		}
	}
	return endings
}

// Only returns the index of the files of which some piece passes keep.
func (x *Index) Only(keep func(*Entry) bool) *Index {
	isKept := map[string]bool{}
	for _, entry := range x.entries {
		if keep(entry) {
			isKept[entry.Path] = true
		}
	}
	return &Index{endings: x.endings, entries: slices.DeleteFunc(slices.Clone(x.entries), func(e *Entry) bool { return !isKept[e.Path] })}
}

// Entries returns every source piece, in the order of archiving.
func (x *Index) Entries() []*Entry { return x.entries }

// GitHistory returns the pieces that hold past instruction files.
func (x *Index) GitHistory() []*Entry { return x.git }

// IsComplete reports whether the archive holds all of the file before a piece.
func (x *Index) IsComplete(last *Entry) bool {
	return last.Offset == 0 || len(x.endings()[last.start()]) > 0
}

// Chain returns the pieces of the version that ends in last, from offset 0 on,
// or nil if one is missing.
func (x *Index) Chain(last *Entry) []*Entry {
	if !x.IsComplete(last) {
		return nil
	}
	chain := []*Entry{last}
	for next := last; next.Offset > 0; {
		// Equal hashes mean equal bytes, but another file with the same beginning
		// may have been redacted when this one was not.
		next = slices.MaxFunc(x.endings()[next.start()], func(a, b *Entry) int {
			return cmp.Or(compareBool(a.VersionAt.Equal(last.VersionAt), b.VersionAt.Equal(last.VersionAt)), compareBool(a.IsRedacted, b.IsRedacted))
		})
		chain = append(chain, next)
	}
	slices.Reverse(chain)
	return chain
}

// Remains returns what is left of an incomplete version, with gaps.
func (x *Index) Remains(last *Entry) []*Entry {
	return slices.DeleteFunc(slices.Clone(x.entries), func(e *Entry) bool {
		return !e.VersionAt.Equal(last.VersionAt) || WithinFolder(e.Path) != WithinFolder(last.Path) || e.Machine != last.Machine
	})
}

// Place is a file in a source folder on a machine.
type Place struct {
	Machine string `json:"machine"`
	Source  string `json:"source"`
	Path    string `json:"path"`
}

// Place returns where the piece was read.
func (p Piece) Place() Place { return Place{p.Machine, p.Source, p.Path} }

// Heads returns the last piece of the latest version at each place that a file
// has not moved away from.
func (x *Index) Heads() map[Place]*Entry {
	heads := make(map[Place]*Entry, len(x.entries))
	for _, entry := range x.entries {
		if entry.MovedFrom != "" {
			delete(heads, Place{entry.Machine, entry.Source, entry.MovedFrom})
		}
		heads[entry.Place()] = entry
	}
	return heads
}

// Tips returns the last piece of every version, in the order of archiving.
// Where several machines went on with one version, each has its own tip.
func (x *Index) Tips() []*Entry {
	type version struct {
		machine, source, name string
		at                    time.Time
	}
	of := func(e *Entry) version { return version{e.Machine, e.Source, WithinFolder(e.Path), e.VersionAt} }
	last := make(map[version]*Entry, len(x.entries))
	for _, entry := range x.entries {
		last[of(entry)] = entry
	}
	return slices.DeleteFunc(slices.Clone(x.entries), func(e *Entry) bool { return last[of(e)] != e })
}

// Incomplete returns the tips of the versions that lack a piece.
func (x *Index) Incomplete() []*Entry { return slices.DeleteFunc(x.Tips(), x.IsComplete) }

// compareBool orders false before true.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
