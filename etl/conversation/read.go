package conversation

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Read returns the messages of a session's main conversation, or of one of its
// subagents, in order. It joins all versions of a file, so that what a
// compaction cut from the transcript is there too.
func Read(ctx context.Context, r *etl.Reader, sessionID, agentID string) (messages []transcript.Message, skipped []error, err error) {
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

	found := make([][]transcript.Message, len(entries))
	skipped, err = scan(ctx, r, entries, func(i int, data []byte) {
		eachMessage(entries[i], data, pattern, func(m transcript.Message) {
			if m.AgentID == agentID && (!isBorrowed || m.SessionID == sessionID) {
				m.Text = bytes.Clone(m.Text)
				found[i] = append(found[i], m)
			}
		})
	})
	isSeen := map[transcript.Key]bool{}
	return slices.DeleteFunc(slices.Concat(found...), func(m transcript.Message) bool {
		was := isSeen[m.Key]
		isSeen[m.Key] = true
		return was
	}), skipped, err
}

// transcripts keeps the pieces that have lines, oldest version first.
func transcripts(entries []*archive.Entry) []*archive.Entry {
	entries = slices.DeleteFunc(entries, func(e *archive.Entry) bool { return !isTranscript(e) })
	slices.SortStableFunc(entries, func(a, b *archive.Entry) int {
		return cmp.Or(a.VersionAt.Compare(b.VersionAt), cmp.Compare(a.Offset, b.Offset))
	})
	return entries
}
