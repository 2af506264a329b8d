package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/schema/catalog"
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

	out     *bufio.Writer
	speaker string
	last    transcript.Voice
}

// Write prints a thread's messages, and how to reach the session's subagents.
func (c Conversation) Write(w io.Writer, thread catalog.Thread, parts iter.Seq[[]transcript.Message], subagents []catalog.Thread) error {
	c.out = bufio.NewWriter(w)
	c.heading("Session " + thread.SessionID)
	if thread.AgentID != "" {
		c.heading("Subagent " + describeAgent(thread))
	}
	for _, line := range []string{thread.Title, thread.Project} {
		if line != "" {
			c.indented("  ", Line(line))
		}
	}
	started := map[string][]string{}
	for _, agent := range subagents {
		started[agent.ParentCallID] = append(started[agent.ParentCallID], agent.AgentID)
	}
	for messages := range parts {
		c.messages(messages, started)
		if err := c.out.Flush(); err != nil {
			return err
		}
	}
	if thread.AgentID == "" && len(subagents) > 0 {
		c.heading("\nSubagents, to read with --agent")
		for _, agent := range subagents {
			c.indented("  ", describeAgent(agent))
		}
	}
	return c.out.Flush()
}

func describeAgent(t catalog.Thread) string {
	return strings.TrimSpace(Line(fmt.Sprintf("%s (%s)  %s", t.AgentID, t.AgentType, t.Description)))
}

var speakers = map[transcript.Voice]string{
	transcript.UserVoice: "User", transcript.SummaryVoice: "Summary after compaction", transcript.ClientVoice: "Client",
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
	speaker := cmp.Or(speakers[m.Voice], "Claude")
	if speaker != c.speaker || m.Voice == transcript.UserVoice {
		c.heading("\n" + speaker + ", " + Cell("at", m.At.In(c.Zone)))
	} else if m.Voice != transcript.CallVoice || c.last != transcript.CallVoice {
		_ = c.out.WriteByte('\n')
	}
	c.speaker, c.last = speaker, m.Voice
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
