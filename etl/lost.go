package etl

import (
	"fmt"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
)

// lostSegment has gone from raw/. It is reported until it is back, the sources
// have made up for it, or a repair has accepted the loss.
type lostSegment struct {
	Name  string
	Paths []string // the files that had a piece in it
}

func missingSegment(name string) error {
	return fmt.Errorf("raw/%s is missing: copy it again from a backup, or run cclake verify --repair", name)
}

// missing returns the segments of the batches that are not among those given,
// and of these the ones that no redacted copy has replaced.
func (m *manifest) missing(segments []archive.Segment) (gone, lost []string) {
	isPresent, isReplaced := map[string]bool{}, map[int64]bool{}
	for _, segment := range segments {
		isPresent[segment.Name] = true
	}
	for _, segment := range m.without(segments) {
		isReplaced[archive.CommittedAt(segment.Name).Unix()] = true
	}
	for _, segment := range segmentsOf(m.Batches) {
		if isPresent[segment.Name] {
			continue
		}
		if gone = append(gone, segment.Name); !isReplaced[archive.CommittedAt(segment.Name).Unix()] {
			lost = append(lost, segment.Name)
		}
	}
	return gone, lost
}

// noteLost brings Lost up to date with the segments that are in raw/.
func (m *manifest) noteLost(a *archive.Archive, segments []archive.Segment) {
	m.Lost = slices.DeleteFunc(m.Lost, func(lost lostSegment) bool {
		return slices.ContainsFunc(segments, func(s archive.Segment) bool { return s.Name == lost.Name })
	})
	_, names := m.missing(segments)
	for _, name := range names {
		m.Lost = append(m.Lost, lostSegment{name, m.damageOf(a, name, nil).Paths})
	}
}

// madeUpFor drops from Lost the files that a snapshot has found in the sources.
func (m *manifest) madeUpFor(listed []source.File) {
	if len(m.Lost) == 0 {
		return
	}
	isListed := map[string]bool{}
	for _, file := range listed {
		isListed[file.Path] = true
	}
	for i := range m.Lost {
		m.Lost[i].Paths = slices.DeleteFunc(m.Lost[i].Paths, func(path string) bool { return isListed[path] })
	}
	m.Lost = slices.DeleteFunc(m.Lost, func(lost lostSegment) bool { return len(lost.Paths) == 0 })
}

func (m *manifest) lostErrors() (problems []error) {
	for _, lost := range m.Lost {
		problems = append(problems, missingSegment(lost.Name))
	}
	return problems
}

func (m *manifest) damageOf(a *archive.Archive, segment string, cause error) Damage {
	damage := Damage{Cause: cause}
	for _, entry := range m.entriesOf(a, segment) {
		if entry.Kind == archive.SourceBytes {
			damage.Paths = append(damage.Paths, entry.Path)
		}
		damage.HasTombstone = damage.HasTombstone || entry.Kind == archive.Tombstone
	}
	slices.Sort(damage.Paths)
	damage.Paths = slices.Compact(damage.Paths)
	return damage
}

// entriesOf returns what a damaged segment held: by the index that was made
// when it was sound, or else by whatever can be read of it.
func (m *manifest) entriesOf(a *archive.Archive, segment string) []archive.Entry {
	for _, b := range m.Batches {
		if !slices.ContainsFunc(b.Segments, func(s archive.Segment) bool { return s.Name == segment }) {
			continue
		}
		if entries, err := b.pieces(a); err == nil {
			return slices.DeleteFunc(entries, func(e archive.Entry) bool { return e.Segment != segment })
		}
	}
	entries, _ := a.Entries(segment)
	return entries
}
