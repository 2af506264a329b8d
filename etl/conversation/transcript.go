package conversation

import (
	"cmp"
	"context"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Transcript is the archived lines of a main conversation or a subagent. It joins
// all versions of a file, so that what a compaction cut from it is there too.
// It is divided into pages, so that any part of a huge one can be read at once.
type Transcript struct {
	// IsBorrowed says that the thread has no file, and its lines are sought in all others.
	IsBorrowed bool

	reader  *etl.Reader
	entries []*archive.Entry
	// starts has the first entry of each page, and then the number of entries.
	starts []int
	// pattern and has pick the thread's messages out of files that it shares.
	pattern *Pattern
	has     func(transcript.Message) bool
}

// Open finds the pieces of a thread.
func Open(ctx context.Context, r *etl.Reader, sessionID, agentID string) (*Transcript, error) {
	var own, main []*archive.Entry
	for _, entry := range r.Index.Entries() {
		if entry.SessionID != sessionID {
			continue
		}
		switch transcript.Locate(entry.Path).AgentID {
		case agentID:
			own = append(own, entry)
		case "":
			main = append(main, entry)
		}
	}
	// Old releases logged a subagent within the main transcript. And a session
	// that expired unarchived may live on in the file of a fork.
	t := &Transcript{reader: r, entries: transcripts(own), pattern: &Pattern{}}
	isShared := len(t.entries) == 0
	if isShared {
		t.entries = transcripts(main)
	}
	t.IsBorrowed = len(t.entries) == 0
	if t.IsBorrowed {
		t.entries, t.pattern = transcripts(slices.Clone(r.Index.Entries())), linesWith(sessionID)
	}
	var lineage transcript.Lineage
	if transcript.IsInline(agentID) {
		var err error
		if lineage, err = lineageOf(ctx, r, t.entries); err != nil {
			return nil, err
		}
		agentID = lineage.First(agentID)
	}
	t.has = func(m transcript.Message) bool {
		return lineage.First(m.AgentID) == agentID && (!t.IsBorrowed || m.SessionID == sessionID)
	}
	t.starts = []int{0, len(t.entries)}
	if !isShared { // most pages of another thread's file would be empty
		t.starts = pageStarts(t.entries)
	}
	return t, nil
}

// pageStarts fills each page in turn, so that its number holds as the file grows.
func pageStarts(entries []*archive.Entry) []int {
	const pageBytes = 3 << 19 // less than a full piece
	starts, size := []int{0}, int64(0)
	for i, entry := range entries {
		if size >= pageBytes {
			starts, size = append(starts, i), 0
		}
		size += entry.Length
	}
	return append(starts, len(entries))
}

// Pages is their number, which is at least 1.
func (t *Transcript) Pages() int { return len(t.starts) - 1 }

// PageOf returns the page, from 1, that has a line.
func (t *Transcript) PageOf(line transcript.Address) (page int) {
	for page = t.Pages(); page > 1; page-- {
		if addressOf(t.entries[t.starts[page-1]]).Compare(line) <= 0 {
			break
		}
	}
	return page
}

func addressOf(entry *archive.Entry) transcript.Address {
	return transcript.Address{Version: entry.VersionAt.UnixMicro(), Position: entry.Offset}
}

// transcripts keeps the pieces that have lines, oldest version first.
func transcripts(entries []*archive.Entry) []*archive.Entry {
	entries = slices.DeleteFunc(entries, func(e *archive.Entry) bool { return !e.IsTranscript })
	slices.SortStableFunc(entries, func(a, b *archive.Entry) int {
		return cmp.Or(a.VersionAt.Compare(b.VersionAt), cmp.Compare(a.Offset, b.Offset))
	})
	return entries
}
