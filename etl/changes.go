package etl

import (
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// changes are the files that may hold something new, and what the archive
// already has of them.
type changes struct {
	Options
	files    []source.File
	listed   []source.File
	settled  map[string][]uint64 // by source, the fingerprints of files that need no reading
	problems []error
	excluded int // files that are new or changed, and left out
	// idleExcludes match no project. That shows only in the first run with them.
	idleExcludes []string

	heads    map[string][]*archive.Entry // complete ones, by the path within the folder
	isListed map[archive.Place]bool      // of the files that the changes concern
}

func findChanges(options Options, m *manifest) *changes {
	c := &changes{Options: options, heads: map[string][]*archive.Entry{}, settled: map[string][]uint64{}}
	isUsed, hasSeenAny := map[string]bool{}, false
	for _, s := range options.Sources {
		files, problems := s.List()
		c.problems = append(c.problems, problems...)
		c.settled[s.Dir] = nil
		if c.listed == nil {
			c.listed = files // which can be many to copy
		} else {
			c.listed = append(c.listed, files...)
		}
		known, excluded := m.Seen[s.Dir], newExclusion(options.Excludes, files, isUsed)
		isCurrent := known.Options == options.label()
		hasSeenAny = hasSeenAny || isCurrent
		for _, file := range files {
			fingerprint := file.Fingerprint()
			if _, isSeen := slices.BinarySearch(known.Fingerprints, fingerprint); isSeen && isCurrent {
				c.settled[s.Dir] = append(c.settled[s.Dir], fingerprint)
			} else if isExcluded, isCertain := excluded.covers(file); !isExcluded {
				c.files, c.heads[archive.WithinFolder(file.Path)] = append(c.files, file), nil
			} else if c.excluded++; isCertain {
				c.settled[s.Dir] = append(c.settled[s.Dir], fingerprint)
			}
		}
	}
	if !hasSeenAny {
		c.idleExcludes = slices.DeleteFunc(slices.Clone(options.Excludes), func(pattern string) bool { return isUsed[pattern] })
	}
	return c
}

func (c *changes) placeOf(file source.File) archive.Place {
	return archive.Place{Machine: c.Machine, Source: archive.EscapePath(file.Source), Path: file.Path}
}

// concerns reports whether a changed file has this path, in whichever folder.
func (c *changes) concerns(path string) bool {
	_, ok := c.heads[archive.WithinFolder(path)]
	return ok
}

// learn takes from the index the versions that the changed files may go on from.
func (c *changes) learn(entries []archive.Entry) {
	c.isListed = map[archive.Place]bool{}
	for _, file := range c.listed {
		if c.concerns(file.Path) {
			c.isListed[c.placeOf(file)] = true
		}
	}
	index := archive.NewIndex(slices.DeleteFunc(entries, func(e archive.Entry) bool { return !c.concerns(e.Path) }))
	for _, head := range index.Heads() {
		if name := archive.WithinFolder(head.Path); index.IsComplete(head) {
			c.heads[name] = append(c.heads[name], head)
		}
	}
	for _, heads := range c.heads {
		slices.SortFunc(heads, func(a, b *archive.Entry) int { return b.ArchivedAt.Compare(a.ArchivedAt) })
	}
}

// open returns a reader that stands after what the archive has of a file, and
// the piece that this ends in, which is nil for a new version.
func (c *changes) open(file source.File, buffer []byte) (*source.Reader, *archive.Entry, error) {
	hasLines := transcript.Locate(file.Path).Role == transcript.Conversation
	reader, err := source.Open(file, hasLines, c.Sizes.Limits)
	if err != nil {
		return nil, nil, err
	}
	place := c.placeOf(file)
	var own, moved, foreign []*archive.Entry
	for _, head := range c.heads[archive.WithinFolder(file.Path)] {
		isHere := head.Machine == place.Machine && head.Source == place.Source
		switch {
		case isHere && head.Path == file.Path:
			own = append(own, head)
		case isHere && !c.isListed[head.Place()] && (hasLines || head.End() > 0):
			moved = append(moved, head)
		case head.Path == file.Path:
			// The machine was renamed, or its transcripts were copied here.
			foreign = append(foreign, head)
		}
	}
	for _, head := range slices.Concat(own, moved, foreign) {
		if matches, err := reader.Resume(&head.Piece, buffer); err != nil {
			_ = reader.Close() // it was only read
			return nil, nil, err
		} else if matches {
			return reader, head, nil
		}
	}
	return reader, nil, nil
}

// isArchived reports whether a file that goes on from head needs no new piece.
func (c *changes) isArchived(reader *source.Reader, head *archive.Entry) bool {
	return head != nil && head.Place() == c.placeOf(reader.File) && head.End() == reader.File.Size
}
