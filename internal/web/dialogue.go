package web

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
)

// A dialogue is a page of a conversation.
type dialogue struct {
	Passages []*passage
	Skipped  []error
	// More is set for a subagent in place that goes on past its first page.
	More *address
}

// A passage is the part of a turn that is on the page. Before the first turn, Turn is nil.
type passage struct {
	Turn    *conversation.Turn
	Opening string
	Blocks  []*block
}

// A block is a message, or a tool call with its result.
type block struct {
	Voice       transcript.Voice
	Speaker, At string
	// Line is its address, by which a script finds it.
	Line     string
	IsTarget bool
	Text     excerpt

	Tool, Subject string
	Result        *excerpt
	IsError       bool
	Charge        *ask.CallCharge
	// IsDear marks a call that cost a twentieth of its thread or more.
	IsDear    bool
	Subagents []*subagent
}

// A subagent opens in place. Its Dialogue is nil while it is closed.
type subagent struct {
	conversation.Thread
	Opened, Closed, Alone address
	Dialogue              *dialogue
}

// An excerpt is as much of a text as a page shows.
type excerpt struct {
	Text string
	// Rest is the size of what is left out, if anything is, and Whole leads to it all.
	Rest  string
	Whole address
}

func newExcerpt(text string, mostBytes int) excerpt {
	if len(text) <= mostBytes {
		return excerpt{Text: text}
	}
	return excerpt{Text: strings.ToValidUTF8(text[:mostBytes], ""), Rest: render.Bytes(int64(len(text) - mostBytes))}
}

// A dialogueReader reads a page, and the subagents that are open on it.
type dialogueReader struct {
	*visit
	page   address
	toOpen []string
	// target is the line to point out, until it is found.
	target *transcript.Address
}

func (r *dialogueReader) read(c ask.Conversation, page int) (*dialogue, error) {
	d, calls := &dialogue{}, map[string]*block{}
	reading := c.Read(r.ctx, page, page)
	for part := range reading.Parts {
		for _, m := range part {
			r.add(d, c, m, calls)
		}
	}
	d.Skipped = reading.Skipped
	all, err := r.Reader.CallCharges(r.ctx, c.Thread, slices.Collect(maps.Keys(calls)))
	if err = cmp.Or(reading.Err, err); err != nil {
		return nil, err
	}
	for _, charge := range all {
		if call := calls[charge.ToolUseID]; call != nil {
			call.Charge, call.IsDear = &charge, fraction(charge.CostUSD, c.Thread.CostUSD) >= 1.0/20
		}
	}
	for _, agent := range c.Subagents {
		if call := calls[agent.ParentCallID]; call != nil && agent.ParentCallID != "" && agent.AgentID != c.Thread.AgentID {
			s, err := r.subagent(agent)
			if err != nil {
				return nil, err
			}
			call.Subagents = append(call.Subagents, s)
		}
	}
	return d, nil
}

func (r *dialogueReader) add(d *dialogue, c ask.Conversation, m transcript.Message, calls map[string]*block) {
	if bytes.HasPrefix(m.Text, []byte("<local-command-caveat>")) { // the same words before every command
		return
	}
	m.Text = withoutColours(m.Text)
	b := calls[m.CallID]
	if m.Voice != transcript.ResultVoice || b == nil { // a result is alone if its call is on the page before
		b = &block{Voice: m.Voice, Speaker: render.Speaker(m), At: r.minute(m.At), Line: m.Address.String(), Tool: m.Tool, Subject: subjectOf(m)}
		if turn := c.Turns.Of(m.Address); len(d.Passages) == 0 || d.Passages[len(d.Passages)-1].Turn != turn {
			d.Passages = append(d.Passages, &passage{Turn: turn})
		}
		last := d.Passages[len(d.Passages)-1]
		last.Blocks = append(last.Blocks, b)
		if m.Voice == transcript.UserVoice && last.Opening == "" {
			last.Opening = newExcerpt(string(m.Text), 120).Text
		}
	}
	if r.target != nil && m.Address.Compare(*r.target) >= 0 {
		b.IsTarget, r.target = true, nil
	}

	const foldedBytes, spokenBytes = 1500, 16 << 10
	text := newExcerpt(string(m.Text), foldedBytes)
	if slices.Contains(transcript.Voices(false, false), m.Voice) {
		text = newExcerpt(string(m.Text), spokenBytes)
	}
	if text.Rest != "" {
		text.Whole = r.sessionAddress(c.Session.SessionID, c.Thread.AgentID, "lines", m.Address.String())
	}
	switch m.Voice {
	case transcript.ResultVoice:
		b.Result, b.IsError, calls[m.CallID] = &text, m.IsError, b
	case transcript.CallVoice:
		b.Text, calls[m.CallID] = text, b
	default:
		b.Text = text
	}
}

var (
	tag        = regexp.MustCompile(`</?[\w-]+>`)
	taskResult = regexp.MustCompile(`(?s)^<task-notification>.*?<summary>([^<]*)`)
	colour     = regexp.MustCompile(`\x1b\[[\d;]*m`)
)

// withoutColours drops what a program told its terminal about the look of its output.
func withoutColours(text []byte) []byte {
	if bytes.IndexByte(text, '\x1b') < 0 {
		return text
	}
	return colour.ReplaceAll(text, nil)
}

// subjectOf is what a folded message says on its one line.
func subjectOf(m transcript.Message) string {
	const mostBytes = 240
	subject := m.Subject
	if m.Cwd != "" {
		subject = strings.TrimPrefix(subject, m.Cwd+"/")
	}
	if m.Voice == transcript.ThinkingVoice || m.Voice == transcript.ClientVoice {
		subject = tag.ReplaceAllString(string(m.Text[:min(len(m.Text), mostBytes)]), " ")
		if match := taskResult.FindSubmatch(m.Text); match != nil {
			subject = string(match[1])
		}
	}
	return render.Line(newExcerpt(subject, mostBytes).Text)
}

func (r *dialogueReader) subagent(agent conversation.Thread) (*subagent, error) {
	isThis := func(id string) bool { return id == agent.AgentID }
	others := slices.DeleteFunc(slices.Clone(r.page.values[openParam]), isThis)
	s := &subagent{Thread: agent, Closed: r.page.With(openParam, others...), Alone: r.sessionAddress(agent.SessionID, agent.AgentID)}
	s.Opened = r.page.With(openParam, append(others, agent.AgentID)...)
	if !slices.ContainsFunc(r.toOpen, isThis) {
		return s, nil
	}
	// A fork repeats the calls of its parent, so each agent opens only once.
	r.toOpen, r.target = slices.DeleteFunc(r.toOpen, isThis), nil
	c, err := r.conversation(agent.SessionID, agent.AgentID)
	if err != nil {
		return nil, err
	}
	if s.Dialogue, err = r.read(c, 1); err == nil && c.Pages() > 1 {
		s.Dialogue.More = new(s.Alone.With(pageParam, "2"))
	}
	return s, err
}
