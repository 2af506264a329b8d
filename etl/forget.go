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
// Once it is on record, any later run finishes the job.
func (w *Writer) Forget(ctx context.Context, machine string, tombstone redact.Tombstone, origins []string) (isOnRecord bool, err error) {
	tombstone.Lines, err = w.ownLines(ctx, tombstone.Sessions, origins)
	if err != nil {
		return false, err
	}
	before := w.tombstones.Digest()
	err = w.writeTombstone(ctx, machine, tombstone)
	return err == nil || w.tombstones.Digest() != before, err
}

// writeTombstone makes a tombstone durable before anything is erased.
func (w *Writer) writeTombstone(ctx context.Context, machine string, tombstone redact.Tombstone) error {
	if err := w.commitNote(ctx, machine, tombstone.Row()); err != nil {
		return err
	}
	return w.sync(ctx)
}

// Forgotten returns the sessions of all tombstones.
func (w *Writer) Forgotten() []string { return w.tombstones.Sessions() }

// Forks is what the catalog knows of the forks of forgotten sessions, and no piece can.
type Forks struct {
	// Parents are the forgotten sessions that have Children; Origins are what they came from.
	Parents, Children, Origins []string
}

// ForgetCopies erases the unmarked copies in forks that have come since a
// tombstone, and reports whether there were any.
func (w *Writer) ForgetCopies(ctx context.Context, forks Forks) (bool, error) {
	lines, err := w.ownLines(ctx, forks.Parents, forks.Origins)
	if err != nil {
		return false, err
	}
	return w.extendTombstones(ctx, redact.Tombstone{Forks: forks.Children, Lines: lines})
}

func (w *Writer) extendTombstones(ctx context.Context, tombstone redact.Tombstone) (hasExtended bool, err error) {
	tombstone, isNew := w.tombstones.Lacking(tombstone)
	if !isNew {
		return false, nil
	}
	return true, w.writeTombstone(ctx, "", tombstone) // no machine asked for it
}

// eraseSplitSecrets erases the pieces that each hold a part of a secret. Only a
// file without lines is cut like that. Unless inAll, it looks at the new batches.
func (w *Writer) eraseSplitSecrets(ctx context.Context, inAll bool) error {
	secrets, isNew := w.tombstones.Secrets(), map[string]bool{}
	for _, b := range w.manifest.Batches {
		for _, file := range b.Segments {
			if inAll || b.isNew {
				isNew[file.Name] = true
			}
		}
	}
	if len(secrets) == 0 || len(isNew) == 0 {
		return nil
	}
	entries, err := w.Entries(ctx)
	if err != nil {
		return err
	}
	index := archive.NewIndex(entries)
	pieces := slices.DeleteFunc(slices.Clone(index.Entries()), func(e *archive.Entry) bool { return !isNew[e.Segment] })
	split, err := SplitSecrets(ctx, index, (&Reader{inventory: w.inventory, Archive: w.archive}).Fetch, pieces, secrets)
	if err != nil {
		return err
	}
	var tombstone redact.Tombstone
	for _, seam := range split {
		tombstone.Pieces = append(tombstone.Pieces, seam.Before.HashThrough, seam.After.HashThrough)
	}
	_, err = w.extendTombstones(ctx, tombstone)
	return err
}

// SplitSecrets returns the seams at the start of pieces that a secret lies across.
func SplitSecrets(ctx context.Context, index *archive.Index, fetch archive.Fetcher, pieces []*archive.Entry, secrets redact.Secrets) ([]archive.Seam, error) {
	pieces = slices.DeleteFunc(slices.Clone(pieces), func(e *archive.Entry) bool { return e.IsTranscript })
	seams, err := index.Seams(ctx, fetch, pieces, secrets.Reach())
	return slices.DeleteFunc(seams, func(s archive.Seam) bool {
		return !secrets.In(slices.Concat(s.Tail, s.Head)) || secrets.In(s.Tail) || secrets.In(s.Head)
	}), err
}

func (w *Writer) ownLines(ctx context.Context, sessions, origins []string) ([]string, error) {
	if len(sessions) == 0 {
		return nil, nil
	}
	entries, err := w.Entries(ctx)
	if err != nil {
		return nil, err
	}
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
