package lake

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/schema/catalog"
)

// Found is a matching message, with its session's project.
type Found struct {
	*conversation.Hit
	Project string
}

// Search finds the messages that pass the filters that db has in use.
// Each comes once, however often it was copied, and the oldest comes first.
func (l *Lake) Search(ctx context.Context, db *catalog.DB, search conversation.Search) (found []Found, skipped []error, err error) {
	threads, err := db.Threads(ctx, "")
	if err != nil {
		return nil, nil, err
	}
	reader, err := etl.OpenReader(ctx, l.Archive)
	if err != nil {
		return nil, nil, err
	}
	s := newScope(threads)
	if s.from, s.until, err = db.Period(ctx); err != nil {
		return nil, nil, err
	}
	if s.isNarrowed {
		search.HasSession = func(id string) bool { return s.hasSession[id] }
	}
	hits, skipped, err := search.Run(ctx, reader)
	placeOf := map[transcript.Key]int{}
	for _, hit := range hits {
		hit.SessionID = s.sessionOf(hit)
		if !s.has(hit) {
			continue
		}
		next := Found{hit, s.sessions[hit.SessionID].Project}
		if i, isCopy := placeOf[hit.Key]; !isCopy {
			placeOf[hit.Key], found = len(found), append(found, next)
		} else if s.precedes(hit, found[i].Hit) {
			found[i] = next
		}
	}
	slices.SortFunc(found, func(a, b Found) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Position, b.Position), cmp.Compare(a.Key, b.Key))
	})
	return found, slices.Concat(reader.Skipped, skipped), err
}

// scope is the part of the archive that the filters select.
type scope struct {
	sessions    map[string]catalog.Thread
	hasSession  map[string]bool
	hasThread   map[[2]string]bool
	isNarrowed  bool // by more than the time of a message
	from, until time.Time
}

func newScope(threads []catalog.Thread) *scope {
	s := &scope{sessions: map[string]catalog.Thread{}, hasSession: map[string]bool{}, hasThread: map[[2]string]bool{}}
	for _, t := range threads {
		s.sessions[t.SessionID] = t
		if t.IsSelected {
			s.hasSession[t.SessionID], s.hasThread[[2]string{t.SessionID, t.AgentID}] = true, true
		} else {
			s.isNarrowed = true
		}
	}
	return s
}

// sessionOf gives a copy whose original is out of scope to the session that holds it.
func (s *scope) sessionOf(hit *conversation.Hit) string {
	if s.hasThread[[2]string{hit.SessionID, hit.AgentID}] {
		return hit.SessionID
	}
	return hit.FileSessionID
}

func (s *scope) has(hit *conversation.Hit) bool {
	if hit.At.Before(s.from) || !s.until.IsZero() && !hit.At.Before(s.until) {
		return false
	}
	return !s.isNarrowed || s.hasThread[[2]string{hit.SessionID, hit.AgentID}]
}

// precedes prefers the session that began first, and within it the main conversation.
func (s *scope) precedes(a, b *conversation.Hit) bool {
	return cmp.Or(
		s.sessions[a.SessionID].SessionStartedAt.Compare(s.sessions[b.SessionID].SessionStartedAt),
		cmp.Compare(a.SessionID, b.SessionID), cmp.Compare(a.AgentID, b.AgentID),
	) < 0
}
