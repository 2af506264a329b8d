package demo

import (
	"bytes"
	"time"
)

// compactAt is the context, in tokens, at which a thread is compacted.
const compactAt = 360_000

// A thread is a main conversation or a subagent run while it is played.
type thread struct {
	*session
	agent   *agent
	agentID string
	depth   int
	file    *bytes.Buffer
	last    *line

	now      time.Time
	model    model
	promptID string
	skill    string

	// context is the size of the next request, and prefixTokens the part of
	// it that is the system prompt and the tools.
	context, prefixTokens int
	cache                 cacheEntry
}

func (s *session) newThread(a *agent, file string, start time.Time) *thread {
	return &thread{session: s, agent: a, file: s.create(file), now: start, model: a.model, cache: cacheEntry{lifetime: 5 * time.Minute}}
}

func (t *thread) prompt(text string) {
	t.promptID = t.uuid()
	t.tell(line{}, text)
}

// tell writes text as a user line.
func (t *thread) tell(l line, text string) {
	l.Type, l.Message = "user", &message{Role: "user", Content: text}
	t.context += len(text) / bytesPerToken
	t.write(l)
}

// answer ends a turn with a text of about the given number of tokens.
func (t *thread) answer(tokens int) string {
	tokens = t.around(tokens, 0.4)
	text := t.words.passage(t.dice, tokens)
	t.respond(block{Type: "text", Text: text}, tokens)
	return text
}

// respond makes one request. Like the client, it logs a line per content
// block, each with the usage known when the block was complete.
func (t *thread) respond(last block, outputTokens int) {
	if t.context > compactAt {
		t.compact()
	}
	u := t.send()
	l := line{Type: "assistant", RequestID: t.apiID("req"), RequestRef: t.uuid(), Effort: "medium", Skill: t.skill, MCPServer: mcpServer(last.Name)}
	if t.agentID != "" {
		l.Agent = t.agent.name
	}
	t.record("api-request", object{"id": l.RequestRef, "timestamp": t.timestamp(), "params": object{"model": t.model.id}})
	t.now = t.now.Add(t.wait(2500*time.Millisecond+time.Duration(u.CacheWrite)*120*time.Microsecond, 0.3))

	id := t.apiID("msg")
	log := func(b block, output int, stopReason string) {
		u.Output = output
		l.Message = &message{Model: t.model.id, ID: id, Role: "assistant", Content: []block{b}, StopReason: stopReason, Usage: &u}
		t.write(l)
	}
	if t.chance(0.5) {
		outputTokens += t.around(200, 0.8)
		log(block{Type: "thinking", Signature: t.apiID("sig")}, 8, "")
	}
	t.now = t.now.Add(time.Duration(outputTokens) * 15 * time.Millisecond)
	if last.Type == "tool_use" {
		log(last, outputTokens, "tool_use")
	} else {
		log(last, outputTokens, "end_turn")
	}

	t.context += outputTokens
	t.bill.add(Totals{Requests: 1, OutputTokens: outputTokens, CostUSD: t.model.cost(u)})
}

func (t *thread) compact() {
	summaryTokens := t.around(4_000, 0.2)
	t.unloggedUSD += t.model.cost(usage{CacheRead: t.context, Output: summaryTokens})
	t.now = t.now.Add(t.wait(time.Minute, 0.3))
	t.write(line{Type: "system", Subtype: "compact_boundary", CompactMetadata: object{"trigger": "auto", "preTokens": t.context, "postTokens": summaryTokens}})
	t.context, t.cache.tokens = t.prefixTokens, 0
	t.tell(line{IsCompactSummary: true}, t.words.passage(t.dice, summaryTokens))
	t.loadContext()
}

func (t *thread) hitPlanLimit() {
	t.write(line{Type: "assistant", Error: "rate_limit", IsAPIError: true, Message: &message{
		Model: "<synthetic>", ID: t.uuid(), Role: "assistant", StopReason: "stop_sequence", Usage: &usage{},
		Content: []block{{Type: "text", Text: "Usage limit reached."}},
	}})
	t.now = t.now.Add(t.wait(70*time.Minute, 0.2))
	t.prompt("Carry on.")
}
