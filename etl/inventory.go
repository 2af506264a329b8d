package etl

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/redact"
)

// inventory is an archive as it is found, beside what it should hold. Readers and
// the writer both begin with one, and taking it changes nothing.
type inventory struct {
	// Strays are files in raw/ that are no segments, such as conflict copies.
	Strays []string

	archive  *archive.Archive
	manifest *manifest
	state    *state
	// isNew is set if there was no state, and this one is made from what was found.
	isNew bool

	sound    map[string]segment // by name, as are the next three
	unsound  map[string]error
	expected map[string]segment // by the state
	losses   map[string][]loss  // of stand-ins
	// checked are the segments that this run has hashed, and unseen those of them
	// that the tombstones have not been held against.
	checked, unseen map[string]bool

	tombstones *redact.Set
	revisions  []revision
	isRead     map[string]bool // of notes and stand-ins
}

// A picker chooses the segments to hash although they look unchanged.
type picker func(*inventory) []segment

func pickNone(*inventory) []segment    { return nil }
func pickAll(inv *inventory) []segment { return inv.list() }

// pickDue takes those that were read longest ago: a tenth of raw/, and at least 16 MB.
func pickDue(inv *inventory) []segment {
	all := inv.list()
	var total int64
	for _, s := range all {
		total += s.Size
	}
	slices.SortFunc(all, func(a, b segment) int { return a.CheckedAt.Compare(b.CheckedAt) })
	due := 0
	for left := max(total/10, 16e6); due < len(all) && left > 0; due++ {
		left -= all[due].Size
	}
	return all[:due]
}

func takeInventory(ctx context.Context, a *archive.Archive, pick picker) (*inventory, error) {
	inv := &inventory{
		archive: a, tombstones: redact.NewSet(),
		sound: map[string]segment{}, unsound: map[string]error{}, expected: map[string]segment{}, losses: map[string][]loss{},
		checked: map[string]bool{}, unseen: map[string]bool{}, isRead: map[string]bool{},
	}
	// The state is read before raw/ is listed, and written after raw/ has changed,
	// so a reader beside a writer never expects a segment too early.
	var err error
	inv.state, err = loadState(a)
	if err != nil {
		return nil, err
	}
	inv.manifest = loadManifest(a)
	if inv.state == nil {
		inv.state, inv.isNew = &state{Segments: inv.manifest.expected(a)}, true
	}
	for _, s := range inv.state.Segments {
		inv.expected[s.Name] = s
	}
	if err := inv.survey(ctx, pick); err != nil {
		return nil, err
	}
	if err := inv.readNotes(ctx, a, inv.noted()); err != nil {
		return nil, err
	}
	if inv.isNew {
		inv.state.Decisions = inv.inherit()
	}
	inv.catchUp()
	return inv, nil
}

// survey lists raw/, and hashes what is new, changed or picked.
func (inv *inventory) survey(ctx context.Context, pick picker) error {
	files, strays, err := inv.archive.Segments()
	if err != nil {
		return err
	}
	inv.Strays = strays
	var changed []segment
	for _, file := range files {
		s, isExpected := inv.expected[file.Name]
		if s.Segment == file {
			inv.sound[s.Name] = s
			continue
		}
		if !isExpected && !inv.isNew {
			s.SyncedAt = time.Now()
		}
		s.Segment, inv.unseen[file.Name] = file, true
		changed = append(changed, s)
	}
	// Notes are read in every run, so they are checked in every run.
	return inv.check(ctx, slices.Concat(changed, inv.noted(), pick(inv)))
}

// check hashes the segments that this run has not, and files each as sound or unsound.
func (inv *inventory) check(ctx context.Context, segments []segment) error {
	segments = slices.DeleteFunc(segments, func(s segment) bool {
		isChecked := inv.checked[s.Name]
		inv.checked[s.Name] = true
		return isChecked
	})
	problems := make([]error, len(segments))
	err := parallel.Each(ctx, len(segments), func(_ context.Context, i int) error {
		s := &segments[i]
		// The same hash means the same header, which takes longer to read.
		if _, wasSound := inv.sound[s.Name]; !wasSound || !inv.archive.HasHash(s.Name) {
			s.Header, problems[i] = inv.archive.CheckSegment(s.Name)
		}
		s.CheckedAt = time.Now()
		return nil
	})
	if err != nil {
		return err
	}
	for i, s := range segments {
		if problems[i] == nil {
			inv.sound[s.Name] = s
		} else {
			inv.unsound[s.Name] = problems[i]
			delete(inv.sound, s.Name)
		}
	}
	return nil
}

// readNotes takes in the tombstones, decisions and losses among sound segments.
func (inv *inventory) readNotes(ctx context.Context, a *archive.Archive, segments []segment) error {
	for _, s := range segments {
		if !s.isNote() && !s.isStandIn() || inv.isRead[s.Name] {
			continue
		}
		inv.isRead[s.Name] = true
		rows, err := notesIn(ctx, a, s)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := inv.readNote(s, row); err != nil {
				return fmt.Errorf("%s in %s: %w", row.Kind, a.SegmentPath(s.Name), err)
			}
		}
	}
	return nil
}

// notesIn reads a note whole, and of a stand-in only what is no file's bytes.
func notesIn(ctx context.Context, a *archive.Archive, s segment) (rows []archive.Row, err error) {
	if s.isNote() {
		err := a.EachGroup(s.Name, func(_ archive.GroupPlace, group []archive.Row) error {
			for _, row := range group {
				rows = append(rows, archive.Row{Piece: row.Piece, Data: slices.Clone(row.Data)})
			}
			return nil
		})
		return rows, err
	}
	entries, err := a.Entries(s.Name)
	if err != nil {
		return nil, err
	}
	return fetchRows(ctx, a, slices.DeleteFunc(entries, func(e archive.Entry) bool { return e.Kind == archive.SourceBytes }))
}

func (inv *inventory) readNote(s segment, row archive.Row) (err error) {
	switch row.Kind {
	case archive.Tombstone:
		err = inv.tombstones.Add(row)
	case archive.Decisions:
		r := revision{writer: s.Writer}
		err = json.Unmarshal(row.Data, &r.Decisions)
		inv.revisions = append(inv.revisions, r)
	case archive.Loss:
		var l loss
		err = json.Unmarshal(row.Data, &l)
		inv.losses[s.Name] = append(inv.losses[s.Name], l)
	}
	return err
}

// fetchRows returns the rows of entries. One that cannot be read soundly has nil for its Data.
func fetchRows(ctx context.Context, a *archive.Archive, entries []archive.Entry) ([]archive.Row, error) {
	rows := make([]archive.Row, len(entries))
	return rows, a.Fetch(ctx, entries, func(i int, data []byte, damage error) error {
		rows[i].Piece = entries[i].Piece
		if damage == nil {
			rows[i].Data = append([]byte{}, data...)
		}
		return nil
	})
}

// list returns the sound segments, oldest first.
func (inv *inventory) list() []segment { return where(inv.sound, isAny) }

// noted returns those with tombstones, decisions or losses.
func (inv *inventory) noted() []segment {
	return where(inv.sound, func(s segment) bool { return s.isNote() || s.isStandIn() })
}

func isAny(segment) bool { return true }

// where returns the segments that pass keep, by name. Years of runs leave tens of
// thousands, so it sorts only those, and only their names.
func where(segments map[string]segment, keep func(segment) bool) []segment {
	var names []string
	for name, s := range segments {
		if keep(s) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	kept := make([]segment, len(names))
	for i, name := range names {
		kept[i] = segments[name]
	}
	return kept
}

// held returns the IDs of the sound segments, and whether each is there whole and
// not just as a stand-in. A name counts as an ID, for a segment whose own is unknown.
func (inv *inventory) held() (isWhole map[string]bool) {
	isWhole = make(map[string]bool, 2*len(inv.sound))
	for _, s := range inv.sound {
		isWhole[s.ID] = isWhole[s.ID] || !s.isStandIn()
		isWhole[s.Name] = true
	}
	return isWhole
}

// holdsWhole reports whether each of the files, or a redacted copy of it, is sound.
func (inv *inventory) holdsWhole(files []archive.Segment) bool {
	if len(files) == 0 {
		return true
	}
	held := inv.held()
	return !slices.ContainsFunc(files, func(file archive.Segment) bool { return !held[file.Name] && !held[inv.expected[file.Name].ID] })
}

// lost returns the expected segments that nothing sound has taken the place of.
func (inv *inventory) lost() []segment {
	held := sync.OnceValue(inv.held)
	return where(inv.expected, func(s segment) bool {
		if inv.sound[s.Name].Name != "" {
			return false
		}
		_, isHeld := held()[s.ID]
		return !isHeld && !held()[s.Name]
	})
}

// CheckedAt returns the time since which every segment has been read, or zero.
func (inv *inventory) CheckedAt() time.Time {
	if len(inv.sound) == 0 || inv.isNew {
		return time.Time{}
	}
	return slices.MinFunc(inv.list(), func(a, b segment) int { return a.CheckedAt.Compare(b.CheckedAt) }).CheckedAt
}

// IsForgetUnfinished reports whether raw/ may still hold what a tombstone names.
func (inv *inventory) IsForgetUnfinished() bool {
	return !inv.isNew && inv.tombstones.Digest() != inv.state.Enforced
}
