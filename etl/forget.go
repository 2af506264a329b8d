package etl

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/transcript"
)

// Forget commits a tombstone and erases what it names. It fills in the lines
// of its sessions, but for those that they only copied from one of origins.
func (w *Writer) Forget(ctx context.Context, machine string, tombstone redact.Tombstone, origins []string) error {
	entries, err := w.Entries(ctx)
	if err != nil {
		return err
	}
	if tombstone.Lines, err = w.ownLines(ctx, entries, tombstone.Sessions, origins); err != nil {
		return err
	}
	return w.bury(ctx, machine, tombstone)
}

// bury makes a tombstone durable before anything is erased, so that after a
// crash the next run finishes the job. It is stored twice, since with a damaged
// one the sources would bring the text back.
func (w *Writer) bury(ctx context.Context, machine string, tombstone redact.Tombstone) error {
	if err := w.commit(machine, tombstone.Row()); err != nil {
		return err
	}
	return w.Add(ctx, machine, tombstone.Row())
}

// Forgotten returns the sessions and projects of all tombstones.
func (w *Writer) Forgotten() (sessions, projects []string) { return w.tombstones.Named() }

// Kin is what the catalog knows of the forgotten sessions, and no piece can.
type Kin struct {
	// Sessions are all that are forgotten, by name or by project.
	Sessions []string
	// Forked are those among them that have Forks; Origins are what they came from.
	Forked, Forks, Origins []string
}

// ForgetKin erases what has come since a tombstone and escaped it: a new fork's
// unmarked copies, or the spilled files of a project's new session. It reports
// whether there was any.
func (w *Writer) ForgetKin(ctx context.Context, kin Kin) (bool, error) {
	entries, err := w.Entries(ctx)
	if err != nil {
		return false, err
	}
	hasText := map[string]bool{}
	for _, entry := range entries {
		hasText[entry.SessionID] = hasText[entry.SessionID] || entry.Length > 0 && !entry.IsRedacted
	}
	tombstone := redact.Tombstone{Forks: kin.Forks, Sessions: slices.DeleteFunc(kin.Sessions, func(id string) bool { return !hasText[id] })}
	if tombstone.Lines, err = w.ownLines(ctx, entries, kin.Forked, kin.Origins); err != nil {
		return false, err
	}
	if tombstone = w.tombstones.Beyond(tombstone); len(tombstone.Sessions)+len(tombstone.Lines)+len(tombstone.Forks) == 0 {
		return false, nil
	}
	return true, w.bury(ctx, "", tombstone) // no machine asked for it
}

func (w *Writer) ownLines(ctx context.Context, entries []archive.Entry, sessions, origins []string) ([]string, error) {
	lines, err := w.linesOf(ctx, entries, sessions)
	if err != nil {
		return nil, err
	}
	inherited, err := w.linesOf(ctx, entries, origins)
	maps.DeleteFunc(lines, func(uuid string, _ bool) bool { return inherited[uuid] })
	return slices.Sorted(maps.Keys(lines)), err
}

// linesOf returns the uuids of the lines that are some sessions' own, as far
// as the lines themselves tell.
func (w *Writer) linesOf(ctx context.Context, entries []archive.Entry, sessions []string) (map[string]bool, error) {
	isWanted := map[string]bool{}
	for _, id := range sessions {
		isWanted[id] = true
	}
	pieces := slices.DeleteFunc(slices.Clone(entries), func(e archive.Entry) bool {
		return !isWanted[e.SessionID] || transcript.Locate(e.Path).Role != transcript.Conversation
	})
	uuids := map[string]bool{}
	var adding sync.Mutex
	err := w.archive.Fetch(ctx, pieces, func(i int, data []byte, damage error) error {
		if damage != nil {
			return nil // applying the tombstone finds and names the segment
		}
		var parser transcript.Parser
		var identities []transcript.Identity
		for line := range bytes.Lines(transcript.Piece{Data: data, Offset: pieces[i].Offset}.Text()) {
			identities = append(identities, parser.Identify(line)...)
		}
		adding.Lock()
		defer adding.Unlock()
		for _, id := range identities {
			if owner := cmp.Or(id.PayerID, id.SessionID); id.UUID != "" && (owner == "" || isWanted[owner]) {
				uuids[id.UUID] = true
			}
		}
		return nil
	})
	return uuids, err
}
