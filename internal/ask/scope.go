package ask

import (
	"context"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// scope is the part of the archive that the filters select.
type scope struct {
	sessions    map[string]*conversation.Session
	threads     map[[2]string]conversation.Thread // by session and agent
	isSelected  map[string]bool                   // of a session: whether any of its threads is
	isNarrowed  bool                              // by more than the time of a message
	from, until time.Time
}

func (r *Reader) scope(ctx context.Context, request Request) (*scope, error) {
	s := &scope{sessions: map[string]*conversation.Session{}, isSelected: map[string]bool{}, threads: map[[2]string]conversation.Thread{}}
	var sessions []conversation.Session
	var threads []conversation.Thread
	err := r.With(ctx, request, func(db *duck.DB) (err error) {
		if sessions, err = db.All[conversation.Session](ctx, schema.File("reading/session_costs.sql")); err != nil {
			return err
		}
		if threads, err = db.All[conversation.Thread](ctx, schema.File("reading/threads.sql")); err != nil {
			return err
		}
		return db.QueryRow(ctx, schema.File("reading/period.sql")).Scan(&s.from, &s.until)
	})
	for i, session := range sessions {
		s.sessions[session.SessionID] = &sessions[i]
	}
	for _, t := range threads {
		s.threads[[2]string{t.SessionID, t.AgentID}] = t
		s.isSelected[t.SessionID] = s.isSelected[t.SessionID] || t.IsSelected
		s.isNarrowed = s.isNarrowed || !t.IsSelected
	}
	return s, err
}

// hasSession reports whether the files of a session can hold anything in scope.
func (s *scope) hasSession(id string) bool {
	session := s.sessions[id]
	if session == nil {
		return !s.isNarrowed
	}
	// A fork holds lines from before its start.
	isTooLate := !s.until.IsZero() && !session.StartedAt.Before(s.until) && session.ForkedFromSessionID == ""
	return s.isSelected[id] && !session.EndedAt.Before(s.from) && !isTooLate
}

func (s *scope) hasTime(at time.Time) bool {
	return !at.Before(s.from) && (s.until.IsZero() || at.Before(s.until))
}

// place gives a copy whose original is out of scope to the session that holds it,
// and reports whether the hit is then in scope.
func (s *scope) place(hit *conversation.Hit) bool {
	if !s.threadOf(hit).IsSelected {
		hit.SessionID = hit.FileSessionID
	}
	return !s.isNarrowed || s.threadOf(hit).IsSelected
}

func (s *scope) threadOf(hit *conversation.Hit) conversation.Thread {
	return s.threads[[2]string{hit.SessionID, hit.AgentID}]
}

// isCopyOf reports whether the catalog gives a message that two threads hold to the second.
func (s *scope) isCopyOf(hit, other *conversation.Hit) bool {
	return slices.Contains(s.threadOf(hit).OwnerKeys, s.threadOf(other).ThreadKey)
}
