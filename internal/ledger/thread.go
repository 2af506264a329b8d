// Package ledger lays out what each request of a thread held: which items, of how
// many tokens, and where the cache ended among them. It knows no prices and no
// database. schema/ledger selects its input, schema/views/ledger.sql prices its
// rows, and docs/guide/ledger.md gives the method.
package ledger

import (
	"cmp"
	"slices"
)

// The sources that the layout treats specially, or assigns itself.
const (
	systemPrompt    = "system_prompt"
	toolDefinitions = "tool_definitions"
	instructions    = "instructions"
	skills          = "skills"
	prompt          = "prompt"
	reply           = "reply"
	thinking        = "thinking"
	toolInput       = "tool_input"
	toolResult      = "tool_result"
	startup         = "startup"
	unexplained     = "unexplained"
	// compaction is an event, and no item.
	compaction = "compaction"
)

// Cause is what an item is, in three levels of detail.
type Cause struct{ Source, Name, Label string }

// Line says where an item's text is: in which version of which thread's file, and at what byte.
type Line struct{ LineThreadKey, LineVersion, LinePosition int64 }

// Thread is a main conversation or a subagent. Times are in microseconds.
type Thread struct {
	ThreadKey, SessionKey int64
	IsFork, IsSubagent    bool
	// HistoryKey is the thread whose lines this one repeats, up to HistoryUntil.
	HistoryKey, HistoryUntil int64

	Requests []*Request
	Calls    []*Call
	Events   []*Event
}

// Request is one of a thread's responses, with the usage that measures its context.
type Request struct {
	ThreadKey, RequestKey, RequestIndex int64
	RequestedAt, Version, Position      int64
	Model                               string
	BytesPerToken                       float64
	ContextTokens, OutputTokens         int64
	// The whole context is read from the cache, written to it, or neither.
	InputTokens, CacheWriteTokens, CacheReadTokens int64
	IsOutputFinal                                  bool
	ThinkingKey, ThinkingBytes                     int64
	ReplyKey, ReplyBytes                           int64
}

func (r *Request) line() Line { return Line{r.ThreadKey, r.Version, r.Position} }

// Call is a tool call and its result. ResultKey is zero if none came.
type Call struct {
	ThreadKey, RequestKey                                 int64
	ToolName, Label                                       string
	InputKey, InputVersion, InputPosition, InputBytes     int64
	ResultKey, ResultVersion, ResultPosition, ResultBytes int64
	UnsizedTokens                                         int64
}

// Event is any other line that adds to the context, or compacts it.
type Event struct {
	ThreadKey, RequestsBefore, LoggedAt int64
	ItemKey, Version, Position, Ordinal int64
	Cause
	Bytes, UnsizedTokens int64
	ListKey              int64
	// ParentKey is the line that a user line answers, which shows a rewind.
	ParentKey int64
	// Role is one of the constants below, or empty.
	Role string
	// KeptLines are the keys of what a compaction kept, with spaces between.
	KeptLines string
}

// The roles of an event.
const (
	snapshotRole = "snapshot" // stands in for a shape of request that was not recorded
	commandRole  = "command"  // a slash command, which Label names
	bodyRole     = "body"     // the body of a skill, if one has just been asked for
	inferredRole = "inferred" // known from git history, and loaded again after each compaction
)

// A step is a request, the events that came before it, and the calls that it made.
// The last of a thread has the events after its last request, and no request.
type step struct {
	events  []*Event
	request *Request
	calls   []*Call
}

func (t *Thread) steps() []step {
	steps := make([]step, len(t.Requests)+1)
	slices.SortFunc(t.Requests, func(a, b *Request) int { return cmp.Compare(a.RequestIndex, b.RequestIndex) })
	indexOf := make(map[int64]int, len(t.Requests))
	for i, request := range t.Requests {
		steps[i].request, indexOf[request.RequestKey] = request, i
	}

	slices.SortFunc(t.Calls, func(a, b *Call) int {
		return cmp.Or(cmp.Compare(a.InputPosition, b.InputPosition), cmp.Compare(a.InputKey, b.InputKey))
	})
	for _, call := range t.Calls {
		if i, ok := indexOf[call.RequestKey]; ok {
			steps[i].calls = append(steps[i].calls, call)
		}
	}

	slices.SortFunc(t.Events, func(a, b *Event) int {
		return cmp.Or(cmp.Compare(a.Position, b.Position), cmp.Compare(a.Ordinal, b.Ordinal), cmp.Compare(a.ItemKey, b.ItemKey))
	})
	hasShape := slices.ContainsFunc(t.Events, func(e *Event) bool { return isPreamble(e.Source) && e.Role != snapshotRole })
	for _, event := range t.Events {
		i := min(int(event.RequestsBefore), len(t.Requests))
		switch {
		case event.Role == snapshotRole && hasShape:
			continue
		case event.Role == snapshotRole && event.Source == toolDefinitions:
			i = max(i-1, 0) // the client notes the tools after the request that first had them
		}
		steps[i].events = append(steps[i].events, event)
	}
	return steps
}
