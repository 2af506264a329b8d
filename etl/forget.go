package etl

import (
	"bytes"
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
	lines, err := w.linesOf(ctx, entries, tombstone.Sessions)
	if err != nil {
		return err
	}
	inherited, err := w.linesOf(ctx, entries, origins)
	if err != nil {
		return err
	}
	maps.DeleteFunc(lines, func(uuid string, _ bool) bool { return inherited[uuid] })
	tombstone.Lines = slices.Sorted(maps.Keys(lines))
	// The tombstone is durable before anything is erased, so after a crash the
	// next run finishes the job.
	return w.Add(ctx, machine, tombstone.Row())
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
	err := w.archive.Fetch(ctx, pieces, func(_ int, data []byte, damage error) error {
		if damage != nil {
			return nil // applying the tombstone finds and names the segment
		}
		var parser transcript.Parser
		var identities []transcript.Identity
		for line := range bytes.Lines(transcript.Decode(data)) {
			identities = append(identities, parser.Identify(line)...)
		}
		adding.Lock()
		defer adding.Unlock()
		for _, id := range identities {
			if id.UUID != "" && (id.PayerID == "" || isWanted[id.PayerID]) {
				uuids[id.UUID] = true
			}
		}
		return nil
	})
	return uuids, err
}
