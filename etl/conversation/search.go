package conversation

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Search says what to find, and where.
type Search struct {
	Pattern *Pattern
	Voices  []transcript.Voice
	// Since and Before, if set, narrow it to a period.
	Since, Before time.Time
	// Enough, if set, lets the search stop once it has so many of the newest hits.
	Enough int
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
	// Address is zero for a title, and for output in a file of its own.
	Address transcript.Address
	// Before and After are the text next to the first Match, all on one line.
	Before, Match, After string

	isQueued bool
}

// Found is a matching message or title, and where it belongs.
type Found struct {
	*Hit
	Session *Session
	// Turn has no cost. It is nil before the session's first own prompt.
	Turn *Turn
}

// IsRewound reports whether the user later went back to before the message.
func (f Found) IsRewound() bool { return f.Turn != nil && f.Turn.IsRewound }

// Result is what a search found, in no order.
type Result struct {
	Hits []*Hit
	// CutAt is zero, or the time before which hits were dropped.
	CutAt   time.Time
	Skipped []error
}

// Run searches every archived version of every file.
func (s Search) Run(ctx context.Context, r *etl.Reader) (Result, error) {
	wantsOutput := slices.Contains(s.Voices, transcript.ResultVoice)
	var entries []*archive.Entry
	for _, entry := range r.Index.Entries() {
		if (entry.IsTranscript || wantsOutput && isSpilledOutput(entry)) && (s.HasSession == nil || s.HasSession(entry.SessionID)) {
			entries = append(entries, entry)
		}
	}
	found := &newest{enough: s.Enough}
	recent := slices.DeleteFunc(slices.Clone(entries), func(e *archive.Entry) bool { return e.LatestAt.Before(s.Since) })
	skipped, err := found.scan(ctx, r, recent, func(entry *archive.Entry, data []byte) {
		consider := func(m transcript.Message) {
			if m.At.After(entry.LatestAt) { // a line without a time has that of its file
				m.At = entry.LatestAt
			}
			if !slices.Contains(s.Voices, m.Voice) || m.At.Before(s.Since) || !s.IsEarlyEnough(m.At) {
				return
			}
			if hit := s.Pattern.Hit(m); hit != nil {
				hit.FileSessionID = cmp.Or(entry.SessionID, m.SessionID)
				found.add(hit)
			}
		}
		switch {
		case entry.IsTranscript:
			eachMessage(entry, data, s.Pattern, consider)
		case !entry.IsRedacted && bytes.IndexByte(data, 0) < 0: // no image or PDF
			consider(transcript.Message{
				Key: transcript.Key(xxh3.HashString(archive.WithinFolder(entry.Path))), Voice: transcript.ResultVoice,
				SessionID: entry.SessionID, At: entry.ModifiedAt, Text: data,
			})
		}
	})
	result := Result{Hits: found.hits, CutAt: found.cutAt, Skipped: skipped}
	if err == nil {
		result.Hits, err = withoutUnsaid(ctx, r, entries, result.Hits)
	}
	if err == nil {
		err = nameInlineAgents(ctx, r, entries, result.Hits)
	}
	return result, err
}

// IsEarlyEnough applies Before.
func (s Search) IsEarlyEnough(at time.Time) bool { return s.Before.IsZero() || at.Before(s.Before) }

// Hit returns the first match in a message, or nil.
func (p *Pattern) Hit(m transcript.Message) *Hit {
	match := p.find(m.Text)
	if match == nil {
		return nil
	}
	hit := &Hit{
		Key: m.Key, Voice: m.Voice, SessionID: m.SessionID, AgentID: m.AgentID, FileSessionID: m.SessionID,
		At: m.At, Address: m.Address, isQueued: m.Queue != transcript.NotQueued,
	}
	hit.Before, hit.Match, hit.After = snippet(m.Text, match[0], match[1])
	return hit
}
