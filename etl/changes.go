package etl

import (
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// changes are the files that may hold something new, and what the archive
// already has of them.
type changes struct {
	Options
	source.Listing
	changed  []source.File
	settled  map[string][]uint64 // by source, the fingerprints of files that need no reading
	filter   *exclude.Filter
	excluded int // files that are new or changed, and left out
	// hasNewOptions is set in the first run with this machine name and these excludes.
	hasNewOptions bool

	heads    map[string][]*archive.Entry // complete ones, by the path within the folder
	isListed map[archive.Place]bool      // of the files that the changes concern
}

func findChanges(options Options, m *manifest) *changes {
	c := &changes{Options: options, heads: map[string][]*archive.Entry{}, settled: map[string][]uint64{}, hasNewOptions: true}
	label := options.label()
	for i, s := range options.Sources {
		if listing := s.List(options.Skip...); i == 0 {
			c.Listing = listing // its files can be many to copy
		} else {
			c.Add(listing)
		}
		c.settled[s.Dir] = nil
		c.hasNewOptions = c.hasNewOptions && m.Seen[s.Dir].Options != label
	}
	c.filter = exclude.NewFilter(options.Excludes, c.Files)
	for _, file := range c.Files {
		known, fingerprint := m.Seen[file.Source], file.Fingerprint()
		_, isSettled := slices.BinarySearch(known.Fingerprints, fingerprint)
		if !isSettled || known.Options != label {
			isSettled = c.admit(file)
		}
		if isSettled {
			c.settled[file.Source] = append(c.settled[file.Source], fingerprint)
		}
	}
	return c
}

// admit notes a file that is new or changed, and reports whether it is kept out for good.
func (c *changes) admit(file source.File) (isSettled bool) {
	isExcluded, isCertain := c.filter.Covers(file)
	if isExcluded {
		c.excluded++
		return isCertain
	}
	c.changed = append(c.changed, file)
	c.heads[archive.WithinFolder(file.Path)] = nil
	return false
}

func (c *changes) placeOf(file source.File) archive.Place {
	return archive.Place{Machine: c.Machine, Source: archive.EscapePath(file.Source), Path: file.Path}
}

// concerns reports whether a changed file has this path, in whichever folder.
func (c *changes) concerns(path string) bool {
	_, ok := c.heads[archive.WithinFolder(path)]
	return ok
}

// findHeads looks up the archived versions that the changed files may continue.
func (c *changes) findHeads(entries []archive.Entry) {
	if len(entries) == 0 {
		return
	}
	c.isListed = map[archive.Place]bool{}
	for _, file := range c.Files {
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

// open returns a reader at the first byte of a file that is not archived, and the
// last archived piece before it, which is nil for a new version.
func (c *changes) open(file source.File) (*source.Reader, *archive.Entry, error) {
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
		if matches, err := reader.Resume(&head.Piece); err != nil {
			_ = reader.Close() // it was only read
			return nil, nil, err
		} else if matches {
			return reader, head, nil
		}
	}
	return reader, nil, nil
}

// isArchived reports whether a file that continues head needs no new piece.
func (c *changes) isArchived(reader *source.Reader, head *archive.Entry) bool {
	return head != nil && head.Place() == c.placeOf(reader.File) && head.End() == reader.File.Size
}
