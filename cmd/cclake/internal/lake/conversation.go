package lake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/schema/catalog"
)

// Conversation is a main conversation or a subagent run, to be read.
type Conversation struct {
	catalog.Thread
	*conversation.Reading
	// Subagents are all those of the session.
	Subagents []catalog.Thread
}

// Conversation reads a session, or one of its subagents. Both are named by id or prefix.
func (l *Lake) Conversation(ctx context.Context, db *catalog.DB, session, agent string) (c Conversation, err error) {
	threads, err := db.Threads(ctx, session)
	if err != nil {
		return c, err
	}
	reader, err := etl.OpenReader(ctx, l.Archive)
	if err != nil {
		return c, err
	}
	sessionID, err := sessionByPrefix(reader.Index, session)
	// The catalog also knows the sessions that have no file of their own.
	if err != nil && len(threads) > 0 && !slices.ContainsFunc(threads, func(t catalog.Thread) bool { return t.SessionID != threads[0].SessionID }) {
		sessionID, err = threads[0].SessionID, nil
	}
	if err != nil {
		return c, err
	}
	c.SessionID = sessionID
	for _, t := range threads {
		if t.SessionID != sessionID {
			continue
		}
		c.Project, c.Title = t.Project, t.Title
		if t.AgentID != "" {
			c.Subagents = append(c.Subagents, t)
		}
	}
	if agent != "" {
		if c.Thread, err = c.subagent(agent); err != nil {
			return c, err
		}
	}
	c.Reading = conversation.Read(ctx, reader, sessionID, c.AgentID)
	return c, nil
}

func (c Conversation) subagent(prefix string) (catalog.Thread, error) {
	prefix = strings.TrimPrefix(prefix, "agent-") // as its file is named
	var matches []catalog.Thread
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
	return catalog.Thread{}, fmt.Errorf("%d subagents have an id that begins with %q: `cclake show %s` names them all", len(matches), prefix, c.SessionID)
}
