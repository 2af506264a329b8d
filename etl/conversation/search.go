package conversation

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Search says what to find, and where.
type Search struct {
	Pattern *Pattern
	Voices  []transcript.Voice
	// HasSession, if set, narrows the search to the files of some sessions.
	HasSession func(id string) bool
}

// Hit is a message that matches. Copies of a message are hits with one Key.
type Hit struct {
	Key                transcript.Key
	Voice              transcript.Voice
	SessionID, AgentID string
	// FileSessionID differs from SessionID where a fork holds a copy.
	FileSessionID string
	At            time.Time
	Position      int64
	// Before and After are the text next to the first Match, all on one line.
	Before, Match, After string
}

// Run searches every archived version of every file.
func (s Search) Run(ctx context.Context, r *etl.Reader) (hits []*Hit, skipped []error, err error) {
	wantsOutput := slices.Contains(s.Voices, transcript.ResultVoice)
	var entries []*archive.Entry
	for _, entry := range r.Index.Entries() {
		if (s.HasSession == nil || s.HasSession(entry.SessionID)) && (isTranscript(entry) || wantsOutput && isSpilledOutput(entry)) {
			entries = append(entries, entry)
		}
	}
	found := make([][]*Hit, len(entries))
	skipped, err = scan(ctx, r, entries, func(i int, data []byte) {
		entry := entries[i]
		consider := func(m transcript.Message) {
			if !slices.Contains(s.Voices, m.Voice) {
				return
			}
			if match := s.Pattern.find(m.Text); match != nil {
				found[i] = append(found[i], newHit(entry, m, match[0], match[1]))
			}
		}
		switch {
		case isTranscript(entry):
			eachMessage(entry, data, s.Pattern, consider)
		case !entry.IsRedacted && bytes.IndexByte(data, 0) < 0: // no image or PDF
			consider(transcript.Message{
				Key: transcript.Key(xxh3.HashString(archive.WithinFolder(entry.Path))), Voice: transcript.ResultVoice,
				SessionID: entry.SessionID, At: entry.ModifiedAt, Text: data,
			})
		}
	})
	if err != nil {
		return nil, skipped, err
	}
	hits = slices.Concat(found...)
	return hits, skipped, nameInlineAgents(ctx, r, entries, hits)
}

// snippetBytes bounds each of a hit's three texts.
const snippetBytes = 100

func newHit(entry *archive.Entry, m transcript.Message, start, end int) *Hit {
	end = min(end, runeStart(m.Text, start+snippetBytes))
	from, to := runeStart(m.Text, start-snippetBytes), runeStart(m.Text, end+snippetBytes)
	hit := &Hit{
		Key: m.Key, Voice: m.Voice, SessionID: m.SessionID, AgentID: m.AgentID, FileSessionID: cmp.Or(entry.SessionID, m.SessionID),
		At: m.At, Position: m.Position,
		Before: oneLine(m.Text[from:start]), Match: oneLine(m.Text[start:end]), After: oneLine(m.Text[end:to]),
	}
	if from > 0 {
		hit.Before = "…" + hit.Before
	}
	if to < len(m.Text) {
		hit.After += "…"
	}
	return hit
}

// runeStart moves an offset into text, and back to the start of a character.
func runeStart(text []byte, offset int) int {
	for offset = min(max(offset, 0), len(text)); offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]); {
		offset--
	}
	return offset
}

// oneLine makes each run of white space one space, also at the ends.
func oneLine(text []byte) string {
	padded := strings.Join(strings.Fields("."+strings.ToValidUTF8(string(text), "\uFFFD")+"."), " ")
	return padded[1 : len(padded)-1]
}
