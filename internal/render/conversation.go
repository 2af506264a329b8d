package render

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
)

// Conversation prints a conversation for reading. Only its own headings start in the
// first column, so no text can pose as one.
type Conversation struct {
	Zone *time.Location
	// Voices are printed in full. Any other tool call takes one line.
	Voices   []transcript.Voice
	Width    int
	IsStyled bool
	// IsWrapped breaks long lines at Width. In a pipe they stay whole, for grep.
	IsWrapped bool

	// HidesCosts is for when the prices are in doubt.
	HidesCosts bool

	out     *bufio.Writer
	outline conversation.Outline
	turn    *conversation.Turn
	speaker string
	last    transcript.Voice
}

// Write prints a thread's messages, and how to reach the session's subagents.
func (c Conversation) Write(w io.Writer, outline conversation.Outline, parts iter.Seq[[]transcript.Message]) error {
	c.out, c.outline = bufio.NewWriter(w), outline
	session, isMain := outline.Session, outline.Thread.AgentID == ""
	c.heading(Joined("Session "+session.SessionID, c.cost(session.Cost)))
	if !isMain {
		c.heading("Subagent " + c.agent(outline.Thread))
	}
	for _, line := range []string{Shortened(session.Title, c.Width-2), session.Project} {
		if line != "" {
			c.indented("  ", Line(line))
		}
	}
	if session.ForkedFromSessionID != "" {
		c.indented("  ", "Forked from "+Line(session.ForkedFromSessionID))
	}
	started := map[string][]string{}
	for _, agent := range outline.Subagents {
		started[agent.ParentCallID] = append(started[agent.ParentCallID], agent.AgentID)
	}
	for messages := range parts {
		c.messages(messages, started)
		if err := c.out.Flush(); err != nil {
			return err
		}
	}
	if isMain && len(outline.Subagents) > 0 {
		c.heading("\nSubagents, to read with --agent")
		for _, agent := range outline.Subagents {
			c.indented("  ", c.agent(agent))
		}
	}
	return c.out.Flush()
}

func (c *Conversation) agent(t conversation.Thread) string {
	return Joined(strings.TrimSpace(Line(fmt.Sprintf("%s (%s)  %s", t.AgentID, t.AgentType, t.Description))), c.cost(t.Cost))
}

func (c *Conversation) cost(cost conversation.Cost) string {
	if c.HidesCosts {
		return ""
	}
	return Cost(cost)
}

func (c *Conversation) messages(messages []transcript.Message, started map[string][]string) {
	isFailed := map[string]bool{}
	for _, m := range messages {
		isFailed[m.CallID] = isFailed[m.CallID] || m.IsError
	}
	for _, m := range messages {
		if m.Voice == transcript.CallVoice {
			c.call(m, isFailed[m.CallID], started[m.CallID])
		} else if slices.Contains(c.Voices, m.Voice) {
			c.message(m)
		}
	}
}

func (c *Conversation) message(m transcript.Message) {
	switch m.Voice {
	case transcript.ResultVoice:
		c.indented("    │ ", string(m.Text))
	case transcript.ThinkingVoice:
		c.begin(m)
		c.indented("  ~ ", string(m.Text))
	default:
		c.begin(m)
		c.indented("  ", string(m.Text))
	}
}

func (c *Conversation) call(m transcript.Message, isFailed bool, agentIDs []string) {
	c.begin(m)
	var notes string
	if len(agentIDs) == 1 {
		notes = " [--agent " + Line(agentIDs[0]) + "]"
	}
	if isFailed {
		notes += " [failed]"
	}
	line, isWhole := Line("→ "+m.Tool), slices.Contains(c.Voices, transcript.CallVoice)
	if room := c.Width - width(line+notes) - 3; !isWhole && m.Subject != "" {
		fits := cutRight
		if !strings.Contains(m.Subject, " ") {
			fits = cutLeft
		}
		line += " " + fits.lines(Line(m.Subject), max(leastWidth, room))[0]
	}
	c.indented("  ", line+notes)
	if isWhole {
		c.indented("    ", string(m.Text))
	}
}

// begin starts a paragraph, under a new heading if the speaker has changed.
func (c *Conversation) begin(m transcript.Message) {
	speaker, turn := Speaker(m), c.outline.Turns.Of(m.Address)
	if speaker != c.speaker || m.Voice == transcript.UserVoice || turn != c.turn {
		c.heading("\n" + Joined(speaker, Cell("at", m.At.In(c.Zone)), c.turnNote(turn)))
	} else if m.Voice != transcript.CallVoice || c.last != transcript.CallVoice {
		_ = c.out.WriteByte('\n')
	}
	c.speaker, c.last, c.turn = speaker, m.Voice, turn
}

// turnNote gives the number and cost of a turn at its first heading, and marks every heading of a rewound one.
func (c *Conversation) turnNote(turn *conversation.Turn) (note string) {
	if turn != nil && turn != c.turn {
		note = Joined(fmt.Sprint("turn ", turn.TurnNumber), c.cost(turn.Cost))
	}
	if turn != nil && turn.IsRewound {
		note = Joined(note, "rewound")
	}
	return note
}

// heading keeps a leading newline, for a blank line above.
func (c *Conversation) heading(text string) {
	if rest, ok := strings.CutPrefix(text, "\n"); ok {
		_ = c.out.WriteByte('\n')
		text = rest
	}
	if text = Line(text); c.IsStyled {
		text = Bold(text)
	}
	_, _ = c.out.WriteString(text + "\n")
}

func (c *Conversation) indented(indent, text string) {
	for line := range strings.Lines(Text(text)) {
		parts := []string{strings.TrimSuffix(line, "\n")}
		if c.IsWrapped {
			parts = Wrap(parts[0], max(leastWidth, c.Width-width(indent)))
		}
		for _, part := range parts {
			_, _ = c.out.WriteString(strings.TrimRight(indent+part, " ") + "\n")
		}
	}
}
