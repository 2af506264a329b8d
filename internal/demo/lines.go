package demo

import (
	"bytes"
	"encoding/json"
)

type object = map[string]any

// A line is an entry of a conversation.
type line struct {
	ParentUUID  *string `json:"parentUuid"`
	IsSidechain bool    `json:"isSidechain"`
	AgentID     string  `json:"agentId,omitempty"`
	TeamName    string  `json:"teamName,omitempty"`
	PromptID    string  `json:"promptId,omitempty"`
	Type        string  `json:"type"`
	Subtype     string  `json:"subtype,omitempty"`

	Message          *message `json:"message,omitempty"`
	Attachment       object   `json:"attachment,omitempty"`
	ToolUseResult    object   `json:"toolUseResult,omitempty"`
	CompactMetadata  object   `json:"compactMetadata,omitempty"`
	Origin           object   `json:"origin,omitempty"`
	IsCompactSummary bool     `json:"isCompactSummary,omitempty"`
	IsAPIError       bool     `json:"isApiErrorMessage,omitempty"`
	Error            string   `json:"error,omitempty"`

	RequestID  string `json:"requestId,omitempty"`
	RequestRef string `json:"requestRef,omitempty"`
	Effort     string `json:"effort,omitempty"`
	Agent      string `json:"attributionAgent,omitempty"`
	Skill      string `json:"attributionSkill,omitempty"`
	MCPServer  string `json:"attributionMcpServer,omitempty"`

	UUID       string `json:"uuid"`
	Timestamp  string `json:"timestamp"`
	Entrypoint string `json:"entrypoint"`
	Cwd        string `json:"cwd"`
	SessionID  string `json:"sessionId"`
	Version    string `json:"version"`
	GitBranch  string `json:"gitBranch"`
}

type message struct {
	Model      string `json:"model,omitempty"`
	ID         string `json:"id,omitempty"`
	Role       string `json:"role"`
	Content    any    `json:"content"` // a string or []block
	StopReason string `json:"stop_reason,omitempty"`
	Usage      *usage `json:"usage,omitempty"`
}

type block struct {
	Type      string `json:"type"`
	Text      string `json:"text,omitempty"`
	Signature string `json:"signature,omitempty"`
	ID        string `json:"id,omitempty"`
	Name      string `json:"name,omitempty"`
	Input     object `json:"input,omitempty"`
	ToolUseID string `json:"tool_use_id,omitempty"`
	Content   string `json:"content,omitempty"`
	IsError   bool   `json:"is_error,omitempty"`
}

type usage struct {
	Input      int `json:"input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	Output     int `json:"output_tokens"`
	Lifetimes  struct {
		OneHour     int `json:"ephemeral_1h_input_tokens"`
		FiveMinutes int `json:"ephemeral_5m_input_tokens"`
	} `json:"cache_creation"`
	Tier  string `json:"service_tier,omitempty"`
	Speed string `json:"speed,omitempty"`
}

func encode(file *bytes.Buffer, value any) {
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only this package's own types reach here
	}
}

func (t *thread) timestamp() string { return t.now.Format("2006-01-02T15:04:05.000Z") }

// write completes a line, links it to the one before, and appends it.
func (t *thread) write(l line) {
	l.ParentUUID, l.UUID, l.Timestamp = t.last.uuidOrNil(), t.uuid(), t.timestamp()
	l.IsSidechain, l.AgentID, l.TeamName = t.agentID != "", t.agentID, t.team
	l.Entrypoint, l.Cwd, l.SessionID, l.Version, l.GitBranch = "cli", t.project.path, t.id, t.version(), t.branch
	if l.Type == "user" {
		l.PromptID = t.promptID
	}
	encode(t.file, l)
	t.last = &l
}

func (l *line) uuidOrNil() *string {
	if l == nil {
		return nil
	}
	return &l.UUID
}

// record appends a line that is no part of the conversation.
func (t *thread) record(kind string, fields object) {
	fields["type"], fields["sessionId"] = kind, t.id
	if t.agentID != "" {
		fields["agentId"] = t.agentID
	}
	encode(t.file, fields)
}

func (t *thread) attach(kind string, fields object) {
	fields["type"] = kind
	t.write(line{Type: "attachment", Attachment: fields})
}
