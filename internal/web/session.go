package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/notebooks/chart"
	"github.com/cclake/cclake/notebooks/prose"
)

// The parameters of a session's page.
const (
	turnParam = "turn"
	atParam   = "at"   // the address of a line
	openParam = "open" // a subagent that is shown in place
)

// A sessionHeading says which session a page is of.
type sessionHeading struct {
	conversation.Session
	Span, Resume string
	// Main is the main conversation, and the others lead to pages about it.
	Main, ItsProject, Profile address
	ForkedFrom                *address
}

type sessionPage struct {
	Session sessionHeading
	Thread  conversation.Thread

	Dialogue  *dialogue
	Pager     *pager
	Context   later[*chart.Chart]
	TurnRows  []outlineRow
	AgentRows []outlineRow
}

func turnAddress(session address, number string) string {
	return session.With(turnParam, number).String() + "#turn-" + number
}

func lineAddress(session address, line transcript.Address) string {
	if line == (transcript.Address{}) {
		return session.String()
	}
	return session.With(atParam, line.String()).String() + "#here"
}

// conversation is remembered, so that turning a page reads just that page.
func (v *visit) conversation(session, agent string) (ask.Conversation, error) {
	return v.remember([]string{session, agent}, func() (ask.Conversation, error) { return v.Reader.Conversation(v.ctx, v.request, session, agent) })
}

func (v *visit) session() error {
	c, err := v.conversation(v.r.PathValue("session"), v.param("agent"))
	if err != nil {
		return err
	}
	number, target, err := v.pageOf(c)
	if err != nil {
		return err
	}

	own := v.sessionAddress(c.Session.SessionID, c.Thread.AgentID)
	page := sessionPage{Session: v.sessionHeading(c.Session), Thread: c.Thread, Pager: newPager(own, number, c.Pages())}
	reader := dialogueReader{visit: v, target: target, toOpen: slices.Clone(v.here.values[openParam])}
	reader.page = own.With(openParam, reader.toOpen...)
	if number > 1 {
		reader.page = reader.page.With(pageParam, strconv.Itoa(number))
	}
	if page.Dialogue, err = reader.read(c, number); err != nil {
		return err
	}
	page.TurnRows = turnRows(page.Dialogue)
	page.AgentRows = v.agentRows(c.Outline)
	page.Context = v.later("context", c.Thread.Requests, func() (*chart.Chart, error) {
		steps, err := v.remember(c.Thread.ThreadKey, func() ([]ask.ContextStep, error) { return v.Reader.ContextSteps(v.ctx, c.Thread) })
		return contextChart(steps, own), err
	})
	return v.show("session", cmp.Or(c.Session.Title, "Session "+c.Session.SessionID), page)
}

func (v *visit) sessionHeading(s conversation.Session) sessionHeading {
	h := sessionHeading{
		Session: s, Span: v.span(s), Resume: prose.Command(append([]string{"cclake", "resume", s.SessionID}, v.ArchiveFlags...)...),
		Main: v.sessionAddress(s.SessionID, ""), ItsProject: v.filters.With("project", projectFilter(s.Project)),
		Profile: address{path: "/profile"}.With("session", s.SessionID),
	}
	if s.ForkedFromSessionID != "" {
		h.ForkedFrom = new(v.sessionAddress(s.ForkedFromSessionID, ""))
	}
	return h
}

// pageOf returns the page that the address asks for, and any line on it to point out.
func (v *visit) pageOf(c ask.Conversation) (page int, target *transcript.Address, err error) {
	switch {
	case v.param(atParam) != "":
		target = &transcript.Address{}
		if err := target.UnmarshalText([]byte(v.param(atParam))); err != nil {
			return 0, nil, badAddress{err}
		}
		return c.PageOf(*target), target, nil
	case v.param(turnParam) != "":
		number, err := strconv.Atoi(v.param(turnParam))
		if err != nil {
			return 0, nil, badAddress{fmt.Errorf("%q is not the number of a turn", v.param(turnParam))}
		}
		turn, err := c.Turn(number)
		if err != nil {
			return 0, nil, err
		}
		return c.PageOf(turn.PromptAddress), nil, nil
	}
	page, err = v.pageNumber(c.Pages())
	return page, nil, err
}

func (v *visit) span(s conversation.Session) string {
	if s.StartedAt.IsZero() {
		return ""
	}
	start, end := v.minute(s.StartedAt), v.minute(s.EndedAt)
	if day, _, _ := strings.Cut(start, " "); strings.HasPrefix(end, day) {
		end = strings.TrimPrefix(end, day+" ")
	}
	return start + " – " + end
}
