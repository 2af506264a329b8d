package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
)

// textWidth is the room for a match with its surroundings, and for a tool call.
const textWidth = 200

type searchInput struct {
	Text      string    `json:"text"`
	IsRegexp  bool      `json:"regex,omitempty"`
	WithTools bool      `json:"tools,omitempty" jsonschema:"Also tool input and output"`
	Limit     int       `json:"limit,omitempty" jsonschema:"Default 20"`
	Arguments arguments `json:"arguments,omitempty" jsonschema:"Filters as in query"`
}

// search puts the newest first, so that a cut takes the oldest.
func (s *Server) search(ctx context.Context, in searchInput, p *page) error {
	const usual, most = 20, 200
	request, err := s.request("", in.Arguments)
	if err != nil {
		return err
	}
	pattern, err := conversation.Compile(in.Text, in.IsRegexp)
	if err != nil {
		return err
	}
	search := conversation.Search{Pattern: pattern, Voices: transcript.Voices(in.WithTools, false)}
	findings, err := s.Reader.Search(ctx, request, search, min(cmp.Or(max(in.Limit, 0), usual), most))
	if err != nil {
		return err
	}
	p.narrowing = "Narrow it with a longer text, or the arguments until, project or session."
	switch {
	case findings.Total == 0:
		p.note("Nothing matches.")
	case findings.Total > len(findings.Found):
		p.note("These are the newest of " + notice.Matches(findings, "matching message") + ".")
	}
	p.noteSkipped(findings.Skipped)
	p.noteArchive(s.Reader.Archive())
	slices.Reverse(findings.Found)
	return render.Matches{Zone: request.Location(), Width: textWidth, ShowsTurns: true}.Write(p, findings.Found)
}

type conversationInput struct {
	Session   string `json:"session" jsonschema:"Id or prefix"`
	Turn      int    `json:"turn,omitempty" jsonschema:"Only this turn, from 1"`
	Agent     string `json:"agent,omitempty" jsonschema:"A subagent's id"`
	WithTools bool   `json:"tools,omitempty" jsonschema:"Also tool input and output"`
	Page      int    `json:"page,omitempty"`
}

func (s *Server) conversation(ctx context.Context, in conversationInput, p *page) error {
	if in.Session == "" {
		return errors.New("give session: an id or its beginning, which the query sessions lists")
	}
	request := ask.Request{Zone: s.Zone}
	c, err := s.Reader.Conversation(ctx, request, in.Session, in.Agent)
	if err != nil {
		return err
	}
	var turn *conversation.Turn
	if in.Turn != 0 {
		if turn, err = c.Turn(in.Turn); err != nil {
			return err
		}
		c.Subagents = c.StartedIn(turn)
	}
	p.earlierPages = max(in.Page, 1) - 1
	p.narrowing = fmt.Sprintf("Ask for page %d, or for one turn.", p.earlierPages+2)
	reading := c.ReadTurn(ctx, turn)
	printer := render.Conversation{Zone: request.Location(), Voices: transcript.Voices(in.WithTools, false), Width: textWidth}
	err = printer.Write(p, c.Outline, reading.Parts)
	p.noteSkipped(reading.Skipped)
	p.noteArchive(s.Reader.Archive())
	return cmp.Or(reading.Err, err)
}

func (p *page) noteSkipped(problems []error) {
	if len(problems) > 0 {
		p.note("This leaves out " + render.Counted(len(problems), "part") + " of the archive that cannot be read: see `cclake verify`.")
	}
}
