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

// Page prints a conversation for reading. Only its own headings start in the
// first column, so no text can pose as one.
type Page struct {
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
func (p Page) Write(w io.Writer, thread catalog.Thread, parts iter.Seq[[]transcript.Message], subagents []catalog.Thread) error {
	p.out = bufio.NewWriter(w)
	p.heading("Session " + thread.SessionID)
	if thread.AgentID != "" {
		p.heading("Subagent " + describeAgent(thread))
	}
	for _, line := range []string{thread.Title, thread.Project} {
		if line != "" {
			p.indented("  ", Line(line))
		}
	}
	started := map[string][]string{}
	for _, agent := range subagents {
		started[agent.ParentCallID] = append(started[agent.ParentCallID], agent.AgentID)
	}
	for messages := range parts {
		p.messages(messages, started)
		if err := p.out.Flush(); err != nil {
			return err
		}
	}
	if thread.AgentID == "" && len(subagents) > 0 {
		p.heading("\nSubagents, to read with --agent")
		for _, agent := range subagents {
			p.indented("  ", describeAgent(agent))
		}
	}
	return p.out.Flush()
}

func describeAgent(t catalog.Thread) string {
	return strings.TrimSpace(Line(fmt.Sprintf("%s (%s)  %s", t.AgentID, t.AgentType, t.Description)))
}

var speakers = map[transcript.Voice]string{
	transcript.UserVoice: "User", transcript.SummaryVoice: "Summary after compaction", transcript.ClientVoice: "Client",
}

func (p *Page) messages(messages []transcript.Message, started map[string][]string) {
	isFailed := map[string]bool{}
	for _, m := range messages {
		isFailed[m.CallID] = isFailed[m.CallID] || m.IsError
	}
	for _, m := range messages {
		if m.Voice == transcript.CallVoice {
			p.call(m, isFailed[m.CallID], started[m.CallID])
		} else if slices.Contains(p.Voices, m.Voice) {
			p.message(m)
		}
	}
}

func (p *Page) message(m transcript.Message) {
	switch m.Voice {
	case transcript.ResultVoice:
		p.indented("    │ ", string(m.Text))
	case transcript.ThinkingVoice:
		p.begin(m)
		p.indented("  ~ ", string(m.Text))
	default:
		p.begin(m)
		p.indented("  ", string(m.Text))
	}
}

func (p *Page) call(m transcript.Message, isFailed bool, agentIDs []string) {
	p.begin(m)
	var notes string
	if len(agentIDs) == 1 {
		notes = " [--agent " + Line(agentIDs[0]) + "]"
	}
	if isFailed {
		notes += " [failed]"
	}
	line, isWhole := Line("→ "+m.Tool), slices.Contains(p.Voices, transcript.CallVoice)
	if room := p.Width - width(line+notes) - 3; !isWhole && m.Subject != "" {
		fits := cutRight
		if !strings.Contains(m.Subject, " ") {
			fits = cutLeft
		}
		line += " " + fits.lines(Line(m.Subject), max(leastWidth, room))[0]
	}
	p.indented("  ", line+notes)
	if isWhole {
		p.indented("    ", string(m.Text))
	}
}

// begin starts a paragraph, under a new heading if the speaker has changed.
func (p *Page) begin(m transcript.Message) {
	speaker := cmp.Or(speakers[m.Voice], "Claude")
	if speaker != p.speaker || m.Voice == transcript.UserVoice {
		p.heading("\n" + speaker + ", " + Cell("at", m.At.In(p.Zone)))
	} else if m.Voice != transcript.CallVoice || p.last != transcript.CallVoice {
		_ = p.out.WriteByte('\n')
	}
	p.speaker, p.last = speaker, m.Voice
}

// heading keeps a leading newline, for a blank line above.
func (p *Page) heading(text string) {
	if rest, ok := strings.CutPrefix(text, "\n"); ok {
		_ = p.out.WriteByte('\n')
		text = rest
	}
	if text = Line(text); p.IsStyled {
		text = Bold(text)
	}
	_, _ = p.out.WriteString(text + "\n")
}

func (p *Page) indented(indent, text string) {
	for line := range strings.Lines(Text(text)) {
		parts := []string{strings.TrimSuffix(line, "\n")}
		if p.IsWrapped {
			parts = Wrap(parts[0], max(leastWidth, p.Width-width(indent)))
		}
		for _, part := range parts {
			_, _ = p.out.WriteString(strings.TrimRight(indent+part, " ") + "\n")
		}
	}
}
