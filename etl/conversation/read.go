package conversation

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Reading is the messages of a main conversation or a subagent. Skipped and Err
// are known once Parts has been gone through.
type Reading struct {
	// Parts gives the messages in order, a few megabytes at a time. A part does
	// not end between a tool call and its result.
	Parts   iter.Seq[[]transcript.Message]
	Skipped []error
	Err     error
}

// Read joins all versions of a file, so that what a compaction cut from the
// transcript is there too.
func Read(ctx context.Context, r *etl.Reader, sessionID, agentID string) *Reading {
	var own, main, others []*archive.Entry
	for _, entry := range r.Index.Entries() {
		switch {
		case entry.SessionID != sessionID:
			others = append(others, entry)
		case transcript.Locate(entry.Path).AgentID == agentID:
			own = append(own, entry)
		case transcript.Locate(entry.Path).AgentID == "":
			main = append(main, entry)
		}
	}
	// Old releases logged a subagent within the main transcript. And a session
	// that expired unarchived may live on in the file of a fork.
	entries, pattern := transcripts(own), &Pattern{}
	if len(entries) == 0 {
		entries = transcripts(main)
	}
	isBorrowed := len(entries) == 0
	if isBorrowed {
		entries, pattern = transcripts(others), &Pattern{needles: []needle{longestNeedle([]rune(sessionID))}}
	}

	reading := &Reading{Skipped: r.Skipped}
	var lineage transcript.Lineage
	if transcript.IsInline(agentID) {
		if lineage, reading.Err = lineageOf(ctx, r, entries); reading.Err != nil {
			entries = nil
		}
		agentID = lineage.First(agentID)
	}
	reading.Parts = inParts(entries, func(entries []*archive.Entry) ([]transcript.Message, bool) {
		found := make([][]transcript.Message, len(entries))
		skipped, err := scan(ctx, r, entries, func(i int, data []byte) {
			eachMessage(entries[i], data, pattern, func(m transcript.Message) {
				if lineage.First(m.AgentID) == agentID && (!isBorrowed || m.SessionID == sessionID) {
					m.Text = bytes.Clone(m.Text)
					found[i] = append(found[i], m)
				}
			})
		})
		reading.Skipped, reading.Err = slices.Concat(reading.Skipped, skipped), err
		return slices.Concat(found...), err == nil
	})
	return reading
}

// inParts reads so many pieces at a time, and gives each message once.
func inParts(entries []*archive.Entry, read func([]*archive.Entry) ([]transcript.Message, bool)) iter.Seq[[]transcript.Message] {
	const piecesAtOnce = 32
	return func(yield func([]transcript.Message) bool) {
		isSeen := map[transcript.Key]bool{}
		var part []transcript.Message
		for some := range slices.Chunk(entries, piecesAtOnce) {
			messages, ok := read(some)
			if !ok {
				return
			}
			for _, m := range messages {
				if !isSeen[m.Key] {
					isSeen[m.Key], part = true, append(part, m)
				}
			}
			end := settledLength(part)
			if !yield(part[:end]) {
				return
			}
			part = slices.Clone(part[end:])
		}
		yield(part)
	}
}

// settledLength is that of the longest beginning in which no call awaits its
// result. A call that has none by the next prompt never gets one.
func settledLength(messages []transcript.Message) (length int) {
	awaited := map[string]bool{}
	for i, m := range messages {
		switch m.Voice {
		case transcript.CallVoice:
			awaited[m.CallID] = true
		case transcript.ResultVoice:
			delete(awaited, m.CallID)
		case transcript.UserVoice:
			clear(awaited)
		}
		if len(awaited) == 0 {
			length = i + 1
		}
	}
	return length
}

// transcripts keeps the pieces that have lines, oldest version first.
func transcripts(entries []*archive.Entry) []*archive.Entry {
	entries = slices.DeleteFunc(entries, func(e *archive.Entry) bool { return !isTranscript(e) })
	slices.SortStableFunc(entries, func(a, b *archive.Entry) int {
		return cmp.Or(a.VersionAt.Compare(b.VersionAt), cmp.Compare(a.Offset, b.Offset))
	})
	return entries
}
