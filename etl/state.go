package etl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/platform"
)

// state is what an archive knows of itself and cannot derive: which archive it
// is, which decisions are its own, and what raw/ should hold. It lies outside
// raw/ and tables/, so it outlasts whatever is done to either.
type state struct {
	// Writer is the id in the labels of its segments, while it is in Dir. A copy
	// elsewhere takes a new one, or both would give out the same numbers.
	Writer, Dir string
	Decisions   Decisions
	// Segments have been sound here, and nothing has replaced them.
	Segments []segment
	// Enforced is the digest of the tombstones that none of Segments matches, by
	// the rules of the extractor EnforcedBy.
	Enforced   archive.Hash
	EnforcedBy int
	MirroredAt time.Time `json:",omitzero"`
}

// segment is a file in raw/, as it was when it was last found sound.
type segment struct {
	archive.Segment
	archive.Header
	CheckedAt time.Time `json:",omitzero"`
	// SyncedAt is when it turned up in raw/, if another program put it there.
	SyncedAt time.Time `json:",omitzero"`
}

// isNote reports whether it holds tombstones or decisions, which no table has.
func (s segment) isNote() bool {
	return !s.isStandIn() && (s.Kind == archive.Tombstone || s.Kind == archive.Decisions)
}

func (s segment) isStandIn() bool { return s.StandsFor != "" }

// unchecked returns the segment with a size that no file has, so that it is read again.
func (s segment) unchecked() segment {
	s.Size = -1
	return s
}

// loadState returns nil if the archive has none, or it fails the hash on its first line.
func loadState(a *archive.Archive) (*state, error) {
	content, err := platform.ReadFile(a.Path(archive.StateName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s := &state{}
	hash, body, _ := bytes.Cut(content, []byte{'\n'})
	if archive.Hash(hash) != archive.HashOf(body) || json.Unmarshal(body, s) != nil {
		return nil, nil
	}
	return s, nil
}

func (w *Writer) saveState() error {
	w.state.Segments = w.list()
	for i, s := range w.state.Segments {
		if w.unseen[s.Name] { // or a crash would let it pass as redacted
			w.state.Segments[i] = s.unchecked()
		}
	}
	for _, s := range w.lost() {
		w.state.Segments = append(w.state.Segments, s.unchecked())
	}
	body, err := json.Marshal(w.state)
	if err != nil {
		return err
	}
	return w.archive.ReplaceDurably(w.archive.Path(archive.StateName), slices.Concat([]byte(archive.HashOf(body)+"\n"), body))
}
