package ask

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// Findings are the result of a search.
type Findings struct {
	// Found has each message once, however often it was copied, and the oldest first.
	Found []conversation.Found
	// Total also counts what a limit left out, but not what is older than CutAt.
	Total   int
	CutAt   time.Time
	Skipped []error
}

// Page returns the matches to show, and the Before of a search for the older ones, or zero if
// there are none. Matches of the same moment stay on one page.
func (f Findings) Page() (found []conversation.Found, before time.Time) {
	if f.Total == len(f.Found) {
		return f.Found, f.CutAt
	}
	oldest := f.Found[0].At
	if later := slices.IndexFunc(f.Found, func(other conversation.Found) bool { return other.At.After(oldest) }); later >= 0 {
		return f.Found[later:], oldest.Add(time.Nanosecond)
	}
	return f.Found, oldest
}

// Search finds the messages and titles that pass the request's filters. A limit
// above zero keeps just the newest, and reads no further back than it must.
func (r *Reader) Search(ctx context.Context, request Request, search conversation.Search, limit int) (Findings, error) {
	var opening sync.WaitGroup
	opening.Go(func() { _, _ = r.Text(ctx) }) // beside the catalog's work; it is kept for below
	s, err := r.scope(ctx, request)
	opening.Wait()
	if err != nil {
		return Findings{}, err
	}
	reader, err := r.Text(ctx)
	if err != nil {
		return Findings{}, err
	}
	search.HasSession, search.Since = s.hasSession, s.from
	if !s.until.IsZero() && search.IsEarlyEnough(s.until) {
		search.Before = s.until
	}
	hits, result, err := s.run(ctx, reader, search, limit)
	if err != nil {
		return Findings{}, err
	}
	hits = append(hits, s.titles(search, hits, result.CutAt)...)
	slices.SortFunc(hits, func(a, b *conversation.Hit) int {
		return cmp.Or(a.At.Compare(b.At), a.Address.Compare(b.Address), cmp.Compare(a.Key, b.Key), cmp.Compare(a.SessionID, b.SessionID))
	})
	findings := Findings{Total: len(hits), CutAt: result.CutAt, Skipped: slices.Concat(reader.Skipped, result.Skipped)}
	if limit > 0 {
		hits = hits[max(0, len(hits)-limit):]
	}
	findings.Found, err = r.describe(ctx, request, s, hits)
	return findings, err
}

// run finds more messages than the limit, or all that there are. A search counts
// copies and what is out of scope among its hits, so it may have to go further back.
func (s *scope) run(ctx context.Context, reader *etl.Reader, search conversation.Search, limit int) ([]*conversation.Hit, conversation.Result, error) {
	const margin = 8
	for search.Enough = max(search.Enough, margin*limit); ; search.Enough *= margin {
		result, err := search.Run(ctx, reader)
		if hits := s.originals(result.Hits); err != nil || len(hits) > limit || result.CutAt.IsZero() {
			return hits, result, err
		}
	}
}

// originals keeps one hit in scope for each message.
func (s *scope) originals(hits []*conversation.Hit) (kept []*conversation.Hit) {
	indexOf := map[transcript.Key]int{}
	for _, hit := range hits {
		if !s.place(hit) {
			continue
		}
		if i, isCopy := indexOf[hit.Key]; !isCopy {
			indexOf[hit.Key], kept = len(kept), append(kept, hit)
		} else if s.isCopyOf(kept[i], hit) {
			kept[i] = hit
		}
	}
	return kept
}

// titles finds the titles that match, but for those that only repeat a prompt among the hits.
func (s *scope) titles(search conversation.Search, hits []*conversation.Hit, cutAt time.Time) (titles []*conversation.Hit) {
	prompts := map[transcript.Address]string{}
	for _, hit := range hits {
		if hit.Voice == transcript.UserVoice {
			prompts[hit.Address] = hit.Before + hit.Match + hit.After
		}
	}
	for id, session := range s.sessions {
		hit := search.Pattern.Hit(transcript.Message{Voice: transcript.TitleVoice, SessionID: id, At: session.StartedAt, Text: []byte(session.Title)})
		if hit == nil || session.Title == "" || !s.hasSession(id) || hit.At.Before(cutAt) || !search.IsEarlyEnough(hit.At) {
			continue
		}
		if !strings.HasPrefix(prompts[session.TitleAddress], strings.TrimRight(session.Title, ".…")) {
			titles = append(titles, hit)
		}
	}
	return titles
}

// describe adds the session and the turn to each hit.
func (r *Reader) describe(ctx context.Context, request Request, s *scope, hits []*conversation.Hit) (found []conversation.Found, err error) {
	sessions := map[string]*conversation.Session{}
	for _, hit := range hits {
		sessions[hit.SessionID] = cmp.Or(s.sessions[hit.SessionID], &conversation.Session{SessionID: hit.SessionID})
	}
	if len(hits) == 0 {
		return nil, nil
	}
	var turns conversation.Turns
	err = r.With(ctx, request, func(db *duck.DB) (err error) {
		turns, err = db.All[conversation.Turn](ctx, duck.SetVariable("found", slices.Collect(maps.Keys(sessions)))+schema.File("reading/found_turns.sql"))
		return err
	})
	if err != nil {
		return nil, err
	}
	turnsOf := map[string]conversation.Turns{}
	for _, turn := range turns {
		turnsOf[turn.SessionID] = append(turnsOf[turn.SessionID], turn)
	}
	for _, hit := range hits {
		f := conversation.Found{Hit: hit, Session: sessions[hit.SessionID]}
		if hit.Voice != transcript.TitleVoice {
			f.Turn = turnsOf[hit.SessionID].At(hit.At)
		}
		found = append(found, f)
	}
	return found, r.entitle(ctx, slices.Collect(maps.Values(sessions))...)
}

// SearchAll finds the lines of every archived file that match, with their files.
// Of the request's filters it takes those that select sessions, and the period.
func (r *Reader) SearchAll(ctx context.Context, request Request, pattern *conversation.Pattern) (hits []conversation.FileHit, skipped []error, err error) {
	s, err := r.scope(ctx, request)
	if err != nil {
		return nil, nil, err
	}
	reader, err := r.Text(ctx)
	if err != nil {
		return nil, nil, err
	}
	var hasSession func(string) bool
	if s.isNarrowed {
		hasSession = func(id string) bool { return s.isSelected[id] }
	}
	hits, skipped, err = conversation.Grep(ctx, reader, pattern, hasSession)
	return slices.DeleteFunc(hits, func(hit conversation.FileHit) bool { return !s.hasTime(hit.At) }), skipped, err
}
