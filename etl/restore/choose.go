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
// latest version; of those it takes the longest, at its latest place.
func Choose(index *archive.Index) []File {
	heads := index.Heads()
	place := newPlaces(index, heads)
	files := map[string]*File{}
	for _, head := range heads {
		path := place.of(head)
		if best := files[path]; best == nil || compare(index, head, best.Last) > 0 {
			files[path] = &File{Path: path, Last: head}
		}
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
