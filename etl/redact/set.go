package redact

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/cclake/cclake/etl/archive"
)

type set[T comparable] map[T]bool

func (s set[T]) add(items []T) {
	var zero T
	for _, item := range items {
		s[item] = item != zero
	}
}

func (s set[T]) lacking(items []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return s[item] })
}

// Set is the union of tombstones. Once they are added, it is safe for concurrent use.
type Set struct {
	sessions, lines, forks set[string]
	files                  set[archive.Place]
	pieces, tombstones     set[archive.Hash]
	secrets                Secrets
	projects               []ForgottenProjects
}

// NewSet returns a set that forgets nothing.
func NewSet() *Set {
	return &Set{
		sessions: set[string]{}, lines: set[string]{}, forks: set[string]{},
		files: set[archive.Place]{}, pieces: set[archive.Hash]{}, tombstones: set[archive.Hash]{},
	}
}

// Add adds the tombstone in a row.
func (s *Set) Add(row archive.Row) error {
	if s.tombstones[row.DataHash] {
		return nil
	}
	var t Tombstone
	if err := json.Unmarshal(row.Data, &t); err != nil {
		return err
	}
	s.tombstones[row.DataHash] = true
	s.sessions.add(t.Sessions)
	s.lines.add(t.Lines)
	s.forks.add(t.Forks)
	s.files.add(t.Files)
	s.pieces.add(t.Pieces)
	s.secrets = append(s.secrets, t.Secrets...)
	if len(t.Projects) > 0 {
		s.projects = append(s.projects, ForgottenProjects{row.Machine, t.Projects, t.Folders, row.ArchivedAt})
	}
	return nil
}

// Rename has the files that were forgotten under a machine's earlier names stay
// forgotten under its present one.
func (s *Set) Rename(earlier []string, machine string) {
	for _, place := range slices.Collect(maps.Keys(s.files)) {
		if slices.Contains(earlier, place.Machine) {
			place.Machine = machine
			s.files[place] = true
		}
	}
}

// Sessions returns the sessions that are forgotten.
func (s *Set) Sessions() []string { return slices.Sorted(maps.Keys(s.sessions)) }

// Secrets returns the texts that are forgotten.
func (s *Set) Secrets() Secrets { return s.secrets }

// Projects returns what format 1 was told to forget by project.
func (s *Set) Projects() []ForgottenProjects { return s.projects }

// Lacking returns the lines, forks and pieces of t that the set lacks, and whether there are any.
func (s *Set) Lacking(t Tombstone) (Tombstone, bool) {
	t = Tombstone{Lines: s.lines.lacking(t.Lines), Forks: s.forks.lacking(t.Forks), Pieces: s.pieces.lacking(t.Pieces)}
	return t, len(t.Lines)+len(t.Forks)+len(t.Pieces) > 0
}

// IsEmpty reports whether nothing is forgotten.
func (s *Set) IsEmpty() bool { return len(s.tombstones) == 0 }

// Digest identifies the set, and is "" for the empty one.
func (s *Set) Digest() archive.Hash {
	if s.IsEmpty() {
		return ""
	}
	return archive.HashOf(fmt.Append(nil, slices.Sorted(maps.Keys(s.tombstones))))
}
