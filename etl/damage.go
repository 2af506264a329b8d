package etl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cclake/cclake/etl/archive"
)

// loss is the last row of a stand-in, and says what it lacks. As part of raw/
// it outlasts upgrades and rebuilds, and goes into every backup.
type loss struct {
	Segment string          `json:"segment"`
	Pieces  []archive.Piece `json:"pieces"`
	// IsUncertain says that the segment may have held more than is known.
	IsUncertain bool `json:"is_uncertain,omitempty"`
}

// Damage is a part of raw/ that is missing or cannot be read.
type Damage struct {
	Cause error
	// Paths are the files that it affects, as far as that can be told.
	Paths []string
	// IsAccepted is set once a repair has found it beyond help.
	IsAccepted bool

	keys []string // under which it is accepted; none if it cannot be yet
}

const remedy = "merge a backup that has it, or accept the loss with cclake verify --repair"

// damage returns all that is known to be wrong with the segments.
func (inv *inventory) damage() []Damage {
	var found []Damage
	held := sync.OnceValue(inv.held)
	for _, name := range slices.Sorted(maps.Keys(inv.unsound)) {
		found = append(found, Damage{Cause: inv.unsound[name], Paths: pathsOf(inv.piecesOf(name))})
	}
	for _, s := range inv.lost() {
		if inv.unsound[s.Name] == nil {
			found = append(found, Damage{Cause: fmt.Errorf("raw/%s is missing: cclake snapshot mends what it can", s.Name), Paths: pathsOf(inv.piecesOf(s.Name))})
		}
	}
	for _, s := range inv.noted() {
		for _, l := range inv.losses[s.Name] {
			if !held()[s.ID] {
				found = append(found, Damage{Cause: fmt.Errorf("part or all of raw/%s is lost: %s", l.Segment, remedy), Paths: pathsOf(l.Pieces), keys: []string{l.Segment}})
			}
		}
	}
	found = append(found, inv.gaps()...)
	for i, d := range found {
		found[i].IsAccepted = len(d.keys) > 0 && !slices.ContainsFunc(d.keys, func(key string) bool { return !inv.isAccepted(key) })
	}
	return found
}

func (inv *inventory) isAccepted(key string) bool {
	return slices.Contains(inv.state.Decisions.Accepted, key)
}

// Problems names each segment that is damaged, lost or of a newer format, but
// for the losses that were accepted.
func (inv *inventory) Problems() (problems []error) {
	for _, d := range inv.damage() {
		if !d.IsAccepted {
			problems = append(problems, d.Cause)
		}
	}
	return problems
}

// syncTime is how long a sync tool may take to bring a segment after a later one.
const syncTime = 24 * time.Hour

// gaps finds the numbers that a writer has given out and that no segment here has.
func (inv *inventory) gaps() (found []Damage) {
	numbered := slices.Concat(inv.list(), inv.lost())
	for name := range inv.unsound {
		if header, err := inv.archive.ReadHeader(name); err == nil {
			numbered = append(numbered, segment{Segment: archive.Segment{Name: name}, Header: header, SyncedAt: time.Now()})
		}
	}
	slices.SortFunc(numbered, func(a, b segment) int {
		return cmp.Or(cmp.Compare(a.Writer, b.Writer), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Name, b.Name))
	})
	var before segment
	for _, s := range numbered {
		if s.Writer != before.Writer {
			before = segment{}
		}
		if s.Number > before.Number+1 && time.Since(s.SyncedAt) > syncTime {
			gap := Damage{Cause: fmt.Errorf("raw/ lacks a segment that was written before raw/%s: %s", s.Name, remedy)}
			for number := before.Number + 1; number < s.Number; number++ {
				gap.keys = append(gap.keys, fmt.Sprint(s.Writer, "-", number))
			}
			found = append(found, gap)
		}
		before = s
	}
	return found
}

// contentsOf returns what a damaged segment held: by the index that was made when
// it was sound, which is certain, or else by whatever can be read of it.
func (inv *inventory) contentsOf(name string) (entries []archive.Entry, isCertain bool) {
	entries = inv.manifest.entriesOf(inv.archive, name)
	if len(entries) > 0 {
		return entries, true
	}
	entries, _ = inv.archive.Entries(name)
	for _, lost := range inv.manifest.earlier.Lost {
		for _, path := range lost.Paths {
			if lost.Name == name && inv.unsound[name] == nil {
				entries = append(entries, archive.Entry{Piece: archive.Piece{Kind: archive.SourceBytes, Path: path}, Segment: name})
			}
		}
	}
	return entries, false
}

func (inv *inventory) piecesOf(name string) (pieces []archive.Piece) {
	entries, _ := inv.contentsOf(name)
	for _, entry := range entries {
		pieces = append(pieces, entry.Piece)
	}
	return pieces
}

func pathsOf(pieces []archive.Piece) (paths []string) {
	for _, piece := range pieces {
		if piece.Path != "" {
			paths = append(paths, piece.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
