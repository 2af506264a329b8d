// Package redact applies tombstones: it decides which bytes are forgotten, and
// rewrites the segments that still hold them.
package redact

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl/archive"
)

// Tombstone names what is forgotten. It is stored as JSON, and kept for good.
type Tombstone struct {
	Sessions []string `json:"sessions,omitempty"`
	// Lines are the uuids of those sessions' lines, by which copies are found.
	Lines []string `json:"lines,omitempty"`
	// Forks are sessions that began with such copies. Their lines without a
	// uuid, such as recorded requests, may quote them.
	Forks []string `json:"forks,omitempty"`
	// Projects are working directories, whose future sessions are forgotten too.
	Projects []string `json:"projects,omitempty"`
	// Folders are the project folders that hold nothing but those projects.
	Folders []string `json:"folders,omitempty"`
}

// Row returns the tombstone as a row of a segment.
func (t Tombstone) Row() archive.Row {
	data, _ := json.Marshal(t) // of strings, so it cannot fail
	return archive.WholeRow(archive.Tombstone, "", data)
}

type names map[string]bool

func (n names) add(more []string) {
	for _, name := range more {
		n[name] = name != ""
	}
}

func (n names) lacking(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return n[name] })
}

// Set is the union of tombstones. Once loaded, it is safe for concurrent use.
type Set struct {
	sessions, lines, forks, projects, folders names
	hashes                                    map[archive.Hash]bool
}

// NewSet returns a set that forgets nothing.
func NewSet() *Set {
	return &Set{names{}, names{}, names{}, names{}, names{}, map[archive.Hash]bool{}}
}

// Load adds the tombstones among entries.
func (s *Set) Load(ctx context.Context, a *archive.Archive, entries []archive.Entry) error {
	var tombstones []archive.Entry
	for _, entry := range entries {
		if entry.Kind == archive.Tombstone && !s.hashes[entry.DataHash] {
			tombstones = append(tombstones, entry)
		}
	}
	var adding sync.Mutex
	return a.Fetch(ctx, tombstones, func(i int, data []byte, damage error) error {
		if damage != nil {
			return damage
		}
		var t Tombstone
		if err := json.Unmarshal(data, &t); err != nil {
			return fmt.Errorf("tombstone in raw/%s: %w", tombstones[i].Segment, err)
		}
		adding.Lock()
		defer adding.Unlock()
		s.hashes[tombstones[i].DataHash] = true
		s.sessions.add(t.Sessions)
		s.lines.add(t.Lines)
		s.forks.add(t.Forks)
		s.projects.add(t.Projects)
		s.folders.add(t.Folders)
		return nil
	})
}

// Named returns the sessions and the projects that are forgotten.
func (s *Set) Named() (sessions, projects []string) {
	return slices.Sorted(maps.Keys(s.sessions)), slices.Sorted(maps.Keys(s.projects))
}

// Beyond returns the sessions, lines and forks of t that the set lacks.
func (s *Set) Beyond(t Tombstone) Tombstone {
	return Tombstone{Sessions: s.sessions.lacking(t.Sessions), Lines: s.lines.lacking(t.Lines), Forks: s.forks.lacking(t.Forks)}
}

// IsEmpty reports whether nothing is forgotten.
func (s *Set) IsEmpty() bool { return len(s.hashes) == 0 }

// Digest identifies the set, and is "" for the empty one.
func (s *Set) Digest() archive.Hash {
	if s.IsEmpty() {
		return ""
	}
	return archive.HashOf(fmt.Append(nil, slices.Sorted(maps.Keys(s.hashes))))
}
