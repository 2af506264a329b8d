// Package restore turns pieces back into files.
package restore

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cclake/cclake/etl/archive"
)

// File is a file to restore: a version, and the path that it is to have.
type File struct {
	Path string
	Last *archive.Entry // the version's last piece
	// Others are the file's remaining versions, oldest first.
	Others []*archive.Entry
}

// Choose returns one version of each file, sorted by path. Each source has a
// latest version; of those that are not outdated it takes the longest, at its
// latest place.
func Choose(index *archive.Index) []File {
	heads := index.Heads()
	place := newPlaces(index, heads)
	files := map[string]*File{}
	rivals := map[string][]*archive.Entry{}
	for _, head := range heads {
		rivals[place.of(head)] = append(rivals[place.of(head)], head)
	}
	for path, all := range rivals {
		current := slices.DeleteFunc(slices.Clone(all), func(head *archive.Entry) bool {
			return slices.ContainsFunc(all, func(other *archive.Entry) bool { return outdates(index, other, head) })
		})
		files[path] = &File{Path: path, Last: slices.MaxFunc(current, func(a, b *archive.Entry) int { return compare(index, a, b) })}
	}
	for _, tip := range index.Tips() {
		file := files[place.of(tip)]
		if file == nil {
			file = &File{Path: place.of(tip), Last: tip}
			files[file.Path] = file
		}
		isSame := func(other *archive.Entry) bool { return other.HashThrough == tip.HashThrough }
		if !isSame(file.Last) && !slices.ContainsFunc(file.Others, isSame) {
			file.Others = append(file.Others, tip)
		}
	}
	chosen := make([]File, 0, len(files))
	for _, path := range slices.Sorted(maps.Keys(files)) {
		chosen = append(chosen, *files[path])
	}
	return chosen
}

// outdates reports whether a is a later rewrite of b in the same source folder,
// as it is seen after a machine is renamed.
func outdates(index *archive.Index, a, b *archive.Entry) bool {
	if a.Source != b.Source || !a.ModifiedAt.After(b.ModifiedAt) || !index.IsComplete(a) {
		return false
	}
	isBeginningOfB := slices.ContainsFunc(index.Chain(b), func(e *archive.Entry) bool { return e.HashThrough == a.HashThrough })
	return !isBeginningOfB
}

func compare(index *archive.Index, a, b *archive.Entry) int {
	size := func(e *archive.Entry) int64 {
		if !index.IsComplete(e) {
			return -1
		}
		return e.End()
	}
	return cmp.Or(cmp.Compare(size(a), size(b)), a.ArchivedAt.Compare(b.ArchivedAt), cmp.Compare(a.HashThrough, b.HashThrough))
}

// places follows files through the moves that any source has seen.
type places struct {
	heads map[archive.Place]*archive.Entry
	moves map[string][]*archive.Entry // by the path within the folder, oldest first
}

func newPlaces(index *archive.Index, heads map[archive.Place]*archive.Entry) places {
	p := places{heads: heads, moves: map[string][]*archive.Entry{}}
	for _, entry := range index.Entries() {
		if name := archive.WithinFolder(entry.Path); entry.MovedFrom != "" {
			p.moves[name] = append(p.moves[name], entry)
		}
	}
	return p
}

// of returns the latest place of the file that a piece belongs to.
func (p places) of(piece *archive.Entry) string {
	path := piece.Path
	for _, move := range p.moves[archive.WithinFolder(path)] {
		if move.MovedFrom != path {
			continue
		}
		if move.Machine == piece.Machine && move.Source == piece.Source {
			if move.ArchivedAt.After(piece.ArchivedAt) {
				path = move.Path
			}
			continue
		}
		// A source that has a file at both places has two files.
		hasBoth := p.heads[archive.Place{Machine: piece.Machine, Source: piece.Source, Path: move.Path}] != nil && move.Path != piece.Path
		if !hasBoth {
			path = move.Path
		}
	}
	return path
}
