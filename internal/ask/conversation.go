package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/schema"
)

// Conversation is a main conversation or a subagent run, to be read.
type Conversation struct {
	conversation.Outline
	*conversation.Transcript
}

// NotFoundError says that the archive has no such session, subagent or turn.
type NotFoundError struct{ error }

// Conversation opens a session, or one of its subagents. Both are named by id or prefix.
// Of the request it takes the zone alone.
func (r *Reader) Conversation(ctx context.Context, request Request, session, agent string) (c Conversation, err error) {
	reader, err := r.textOf(ctx, etl.SessionsBeginning(session))
	if err != nil {
		return c, err
	}
	sessionID, notArchived := lake.SessionByPrefix(reader.Index, session)
	err = r.With(ctx, Request{Zone: request.Zone}, func(db *duck.DB) error {
		type named struct {
			SessionID  string
			SessionKey int64
		}
		all, err := db.All[named](ctx, duck.SetVariable("prefix", session)+schema.File("reading/session_ids.sql"))
		if err != nil {
			return err
		}
		// The catalog also knows the sessions that have no file of their own, and lacks those without a dated line.
		i := slices.IndexFunc(all, func(n named) bool { return n.SessionID == sessionID || notArchived != nil && len(all) == 1 })
		switch {
		case i >= 0:
			c.Outline, err = readOutline(ctx, db, all[i].SessionKey)
		case notArchived != nil:
			err = NotFoundError{notArchived}
		default:
			c.Session.SessionID = sessionID
		}
		return err
	})
	if err != nil {
		return c, err
	}
	if agent != "" {
		if c.Thread, err = c.subagent(agent); err != nil {
			return c, err
		}
		c.Turns = nil
	}
	c.Transcript, err = conversation.Open(ctx, reader, c.Session.SessionID, c.Thread.AgentID)
	if err == nil && c.IsBorrowed { // its lines may be in any file
		if reader, err = r.Text(ctx); err == nil {
			c.Transcript, err = conversation.Open(ctx, reader, c.Session.SessionID, c.Thread.AgentID)
		}
	}
	if err != nil || c.Session.Title != "" {
		return c, err
	}
	openings, err := conversation.Openings(ctx, reader, []transcript.Address{c.Session.TitleAddress})
	c.Session.Title = openings[0]
	if err != nil || c.Session.TitleAddress == (transcript.Address{}) {
		return c, err
	}
	return c, r.entitle(ctx, &c.Session) // the prompt may be in another session's file
}

func readOutline(ctx context.Context, db *duck.DB, sessionKey int64) (o conversation.Outline, err error) {
	sessions, err := db.All[conversation.Session](ctx, duck.SetVariable("read_key", sessionKey)+schema.File("reading/session_costs.sql"))
	if err != nil {
		return o, err
	}
	o.Session = sessions[0]
	threads, err := db.All[conversation.Thread](ctx, schema.File("reading/session_threads.sql"))
	if err != nil {
		return o, err
	}
	for _, t := range threads {
		if t.AgentID == "" {
			o.Thread = t
		} else {
			o.Subagents = append(o.Subagents, t)
		}
	}
	o.Turns, err = db.All[conversation.Turn](ctx, schema.File("reading/session_turns.sql"))
	slices.SortFunc(o.Turns, func(a, b conversation.Turn) int { return a.PromptAddress.Compare(b.PromptAddress) })
	return o, err
}

func (c Conversation) subagent(prefix string) (conversation.Thread, error) {
	prefix = strings.TrimPrefix(prefix, "agent-") // as its file is named
	var matches []conversation.Thread
	for _, t := range c.Subagents {
		if t.AgentID == prefix {
			return t, nil
		}
		if strings.HasPrefix(t.AgentID, prefix) {
			matches = append(matches, t)
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	err := fmt.Errorf("%d subagents have an id that begins with %q: `cclake show %s` names them all", len(matches), prefix, c.Session.SessionID)
	return conversation.Thread{}, NotFoundError{err}
}

// Turn returns the turn with some number.
func (c Conversation) Turn(number int) (*conversation.Turn, error) {
	i := slices.IndexFunc(c.Turns, func(t conversation.Turn) bool { return t.TurnNumber == number })
	if i < 0 {
		return nil, NotFoundError{fmt.Errorf("there is no turn %d: this conversation has %d", number, len(c.Turns))}
	}
	return &c.Turns[i], nil
}

// ReadTurn reads one of the conversation's Turns, or with nil all of it.
func (c Conversation) ReadTurn(ctx context.Context, turn *conversation.Turn) *conversation.Reading {
	if turn == nil {
		return c.Read(ctx, 1, c.Pages())
	}
	last := c.Pages()
	if i := slices.Index(c.Turns, *turn); i+1 < len(c.Turns) {
		last = c.PageOf(c.Turns[i+1].PromptAddress)
	}
	reading := c.Read(ctx, c.PageOf(turn.PromptAddress), last)
	parts := reading.Parts
	reading.Parts = func(yield func([]transcript.Message) bool) {
		parts(func(part []transcript.Message) bool {
			return yield(slices.DeleteFunc(part, func(m transcript.Message) bool { return c.Turns.Of(m.Address) != turn }))
		})
	}
	return reading
}
