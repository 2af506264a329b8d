package transcript

import (
	"time"

	"github.com/zeebo/xxh3"
)

// Version is raised whenever the same lines come to give other facts. The next
// snapshot then extracts the whole archive again.
const Version = 9

// Key is a hashed id, on which DuckDB joins much faster than on text. Zero is none.
type Key int64

func keyOf(text []byte) Key { return Key(xxh3.Hash(text)) }

// with returns a key that depends on k and on text.
func (k Key) with(text []byte) Key { return Key(xxh3.HashSeed(text, uint64(k))) }

// Facts are the rows that some pieces give, before any deduplication.
type Facts struct {
	ThreadMeta  []ThreadMeta
	Usage       []Usage
	ToolUses    []ToolUse
	ToolResults []ToolResult
	Events      []Event
	Listings    []Listing
	Summaries   []Summary
	ParseIssues []ParseIssue
}

// Origin says in which thread, and where in which file, a line was written.
type Origin struct {
	SessionKey Key       `column:"session_key"`
	ThreadKey  Key       `column:"thread_key"`
	VersionAt  time.Time `column:"version_at"`
	Position   int64     `column:"position"`
	At         time.Time `column:"logged_at"`
	// IsCopy marks a forked line that names the session it came from. The keys
	// above are then that session's.
	IsCopy bool `column:"is_copy"`
}

// ThreadMeta is what one piece says about one thread.
type ThreadMeta struct {
	Origin
	SessionID     string    `column:"session_id"`
	AgentID       string    `column:"agent_id"`
	Machine       string    `column:"machine"`
	Folder        string    `column:"folder"`
	ArchivedAt    time.Time `column:"archived_at"`
	ModifiedAt    time.Time `column:"modified_at"`
	PieceOffset   int64     `column:"piece_offset"`
	EndedAt       time.Time `column:"ended_at"`
	Cwd           string    `column:"cwd"`
	Project       string    `column:"project"` // of Cwd
	ClientVersion string    `column:"client_version"`
	Entrypoint    string    `column:"entrypoint"`
	TeamName      string    `column:"team_name"`
	AgentName     string    `column:"agent_name"`
	WorkflowRunID string    `column:"workflow_run_id"`
	// AttributedType is the agent type on the lines, AgentType the one in meta.json.
	AttributedType string `column:"attributed_type"`
	AgentType      string `column:"agent_type"`
	Description    string `column:"description"`
	ParentAgentID  string `column:"parent_agent_id"`
	ParentCallID   string `column:"parent_call_id"`
	Depth          int64  `column:"depth"`
	RequestShape   string `column:"request_shape"`
	IsFork         bool   `column:"is_fork"`
	// CopiedFrom is the session that a line in this thread's file names as its payer.
	CopiedFrom string `column:"copied_from"`
	// CopiedFromKey is the thread that the last such line is of, and CopiedUntil its time.
	CopiedFromKey Key       `column:"copied_from_key"`
	CopiedUntil   time.Time `column:"copied_until"`
	// Continues is the line, in an earlier piece, that an inline subagent goes on from.
	Continues Key `column:"continues_key"`
}

// Tokens are the counts of a usage object.
type Tokens struct {
	Input        int64 `column:"input_tokens" json:"input_tokens"`
	CacheWrite   int64 `column:"cache_write_tokens" json:"cache_write_tokens"`
	CacheWrite1h int64 `column:"cache_write_1h_tokens" json:"cache_write_1h_tokens"`
	CacheRead    int64 `column:"cache_read_tokens" json:"cache_read_tokens"`
	Output       int64 `column:"output_tokens" json:"output_tokens"`
}

// Usage is one assistant line, of which a response has several, or the last
// line of a model call.
type Usage struct {
	Origin
	LineKey Key `column:"line_key"`
	// MessageKey is set if Anthropic issued the message id. For any other id,
	// RunKey covers the id and the request id.
	MessageKey Key    `column:"message_key"`
	RunKey     Key    `column:"run_key"`
	MessageID  string `column:"message_id" repeats:"seldom"`
	IsWrapped  bool   `column:"is_wrapped"` // in a progress line of the parent
	// FollowsPrompt is set on a marked copy, whose prompts are the fork's own lines.
	FollowsPrompt bool `column:"follows_prompt"`
	// IsProvisional marks a last line without its newline, which will be read again.
	IsProvisional bool `column:"is_provisional"`
	Tokens
	Blocks
	Iterations      string `column:"iterations"` // JSON, unless there is just the one message
	WebSearches     int64  `column:"web_searches"`
	HasStopReason   bool   `column:"has_stop_reason"`
	IsCutOff        bool   `column:"is_cut_off"` // the stop reason is made up
	IsModelCall     bool   `column:"is_model_call"`
	CallSource      string `column:"call_source"` // what a model call was for
	Model           string `column:"raw_model"`
	Speed           string `column:"speed"`
	ServiceTier     string `column:"service_tier"`
	InferenceGeo    string `column:"inference_geo"`
	Machine         string `column:"machine"`
	GitBranch       string `column:"git_branch"`
	ClientVersion   string `column:"client_version"`
	Effort          string `column:"effort"`
	Skill           string `column:"skill"`
	Plugin          string `column:"plugin"`
	MCPServer       string `column:"mcp_server"`
	CacheMissReason string `column:"cache_miss_reason"`
}

// ToolUse is a tool_use block of an assistant line.
type ToolUse struct {
	Origin
	LineKey    Key `column:"line_key"`
	MessageKey Key `column:"message_key"`
	// CallKey is the same in every copy of the call; LinkKey finds its result.
	CallKey      Key    `column:"call_key"`
	LinkKey      Key    `column:"link_key"`
	IsIDReusable bool   `column:"is_id_reusable"`
	ToolUseID    string `column:"tool_use_id" repeats:"seldom"`
	Name         string `column:"tool_name"`
	FilePath     string `column:"file_path"`
	Skill        string `column:"skill"`
	SubagentType string `column:"subagent_type"`
	Description  string `column:"description"` // of a delegation only
	IsBackground bool   `column:"is_background"`
	Label        string `column:"label"` // of a call without a file
	InputBytes   int64  `column:"input_bytes"`
	Ordinal      int64  `column:"ordinal"` // among the blocks of its line
}

// Size is the size of a text.
type Size struct {
	Chars int64 `column:"chars" json:"chars"`
	Bytes int64 `column:"bytes" json:"bytes"`
}

// ToolResult is a tool_result block of a user line.
type ToolResult struct {
	SessionKey Key       `column:"session_key"`
	VersionAt  time.Time `column:"version_at"`
	Position   int64     `column:"position"`
	At         time.Time `column:"logged_at"`
	LineKey    Key       `column:"line_key"`
	LinkKey    Key       `column:"link_key"`
	Size
	IsError       bool   `column:"is_error"`
	IsAsync       bool   `column:"is_async"` // it only says that the work has started
	AgentID       string `column:"started_agent_id"`
	WorkflowRunID string `column:"workflow_run_id"`
	WebSearches   int64  `column:"web_searches"`
	UnsizedTokens int64  `column:"unsized_tokens"` // the most that its images and the like can hold
	Ordinal       int64  `column:"ordinal"`        // among the blocks of its line
}

// EventKind says what an Event is, and so what its other fields mean.
type EventKind string

// The kinds of event, each with the meaning of Name and of any other field it sets.
const (
	Prompt       EventKind = "prompt"       // starts a turn; the slash command
	Warmup       EventKind = "warmup"       // the prompt of a Warmup agent
	Nudge        EventKind = "nudge"        // a line of the client's own that prompts a request; what it is
	Report       EventKind = "report"       // a task notification; the task's id
	Handback     EventKind = "handback"     // a report that a subagent hands back itself; the subagent's id
	Compaction   EventKind = "compaction"   // the trigger; TokensBefore, TokensAfter; Detail is the lines that it kept
	Instructions EventKind = "instructions" // a file loaded at start-up; its scope; Detail is its path; MainPath
	NestedMemory EventKind = "nested"       // likewise, loaded later
	ContextPart  EventKind = "context"      // any other part of the context; which one; Detail is its hook event, file, mode or form
	Title        EventKind = "title"        // custom or ai; Detail is the title
	CostState    EventKind = "cost_state"   // CostUSD; Detail is JSON of each model's part; NamedAt is when the count began
	PullRequest  EventKind = "pull_request" // the repository; Detail is the URL
	RateLimit    EventKind = "limit"        // a 429; the plan's window; NamedAt is its reset; Detail is the type of error
	CallSent     EventKind = "call_sent"    // the first line of a model call; the model
	CallLine     EventKind = "call_line"    // a later line of it; ParentKey
	Queued       EventKind = "queued"       // a line that forks do not copy
	InlineLine   EventKind = "inline"       // a line of a version 1.0 subagent
)

// Event is any other fact of a line.
type Event struct {
	Origin
	Key    Key       `column:"event_key"` // the same in every copy of the event
	Kind   EventKind `column:"kind"`
	Name   string    `column:"name"`
	Detail string    `column:"detail"`
	Size
	ContentHash   string    `column:"content_hash"`
	Sections      string    `column:"sections"` // JSON: the size under each Markdown heading
	TokensBefore  int64     `column:"tokens_before"`
	TokensAfter   int64     `column:"tokens_after"`
	CostUSD       float64   `column:"client_cost_usd"`
	MainPath      string    `column:"main_path"` // of a worktree's file, in its repository
	NamedAt       time.Time `column:"named_at"`  // a time in the line other than its own
	LineKey       Key       `column:"line_key"`
	ParentKey     Key       `column:"parent_key"`     // the line before
	Ordinal       int64     `column:"ordinal"`        // among the events of its line
	ListKey       Key       `column:"list_key"`       // the Listing that it consists of
	UnsizedTokens int64     `column:"unsized_tokens"` // the most that it can hold beside its text
}

// Summary is a title that names no session, only the last line that it sums up.
type Summary struct {
	LineKey Key    `column:"line_key"`
	Title   string `column:"title"`
}

// ParseIssue is a line that could not be read, or lines of a type that is not known.
type ParseIssue struct {
	ArchivedAt time.Time `column:"archived_at"` // with Path, it identifies the piece
	Path       string    `column:"path"`
	LineNumber int64     `column:"line_number"`
	Lines      int64     `column:"lines"`
	Problem    string    `column:"problem"`
	LineType   string    `column:"line_type"`
}
