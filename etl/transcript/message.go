package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/valyala/fastjson"
)

// Voice says whose words a message is.
type Voice string

// The voices of a conversation.
const (
	UserVoice     Voice = "prompt"
	ReplyVoice    Voice = "reply"
	SummaryVoice  Voice = "summary" // what a compaction kept
	ThinkingVoice Voice = "thinking"
	CallVoice     Voice = "tool_call"
	ResultVoice   Voice = "tool_result"
	ClientVoice   Voice = "client" // reminders, notifications and output that the client put in
)

// Message is one block of text of a conversation.
type Message struct {
	// Key is the same in every copy of the block.
	Key       Key
	Voice     Voice
	SessionID string // of the session that paid, if the line says so
	AgentID   string
	At        time.Time
	Position  int64
	Model     string
	Tool      string // of a call
	CallID    string // of a call or its result
	Subject   string // of a call: its file, command or the like
	IsError   bool
	// Text is valid until the next message.
	Text []byte
}

// MessageReader finds the messages in the lines of a file.
type MessageReader struct {
	e    *Extractor // for a line's thread, time and key, which must agree with the tables
	text []byte
}

// NewMessageReader returns a reader, which one goroutine may use at a time.
func NewMessageReader() *MessageReader { return &MessageReader{e: NewExtractor()} }

// Start begins a file, or a piece of one that stands alone.
func (r *MessageReader) Start(path string, modifiedAt time.Time) {
	e := r.e
	e.piece, e.place = Piece{Path: path, ModifiedAt: modifiedAt}, Locate(path)
	e.lastTime, e.threads, e.Facts = time.Time{}, threads{}, Facts{}
}

// Line calls visit with each message of the line at position.
func (r *MessageReader) Line(text []byte, position int64, visit func(Message)) {
	e, l := r.e, &r.e.line
	e.position = position
	e.parser.Records(text, func(record *fastjson.Value) {
		l.read(record)
		e.locate(l)
		if is(l.kind, "progress") && l.unwrap() {
			e.locate(l)
		}
		var content *fastjson.Value
		switch {
		case is(l.kind, "user"), is(l.kind, "assistant"):
			content = l.message.Get("content")
		case is(l.kind, "attachment") && is(l.Get("attachment", "type"), "queued_command"):
			content = l.Get("attachment", "prompt")
		}
		blocks := content.GetArray()
		if isType(content, fastjson.TypeString) {
			blocks = []*fastjson.Value{content}
		}
		for i, block := range blocks {
			m := Message{
				Key: l.key + Key(i), SessionID: l.thread.SessionID, AgentID: l.thread.AgentID,
				At: l.origin.At, Position: position + int64(i), Model: e.labels.of(l.message.Get("model")),
			}
			if r.read(l, block, &m); len(m.Text) > 0 || m.CallID != "" {
				visit(m)
			}
		}
	})
}

func (r *MessageReader) read(l *line, block *fastjson.Value, m *Message) {
	r.text = r.text[:0]
	switch kind := block.GetStringBytes("type"); {
	case string(kind) == "thinking":
		m.Voice, m.Text = ThinkingVoice, block.GetStringBytes("thinking")
	case bytes.HasSuffix(kind, []byte("tool_use")):
		input := block.Get("input")
		r.addLeaves(input)
		m.Voice, m.Text = CallVoice, r.text
		m.Tool, m.CallID, m.Subject = r.e.labels.of(block.Get("name")), textOf(block.Get("id")), subjectOf(input)
	case bytes.HasSuffix(kind, []byte("tool_result")):
		eachText(block.Get("content"), r.add)
		m.Voice, m.Text = ResultVoice, r.text
		m.CallID, m.IsError = textOf(block.Get("tool_use_id")), block.GetBool("is_error")
	case string(kind) == "image", string(kind) == "document":
		m.Voice, m.Text = ClientVoice, slices.Concat([]byte("["), kind, []byte("]"))
	default:
		m.Text = bytes.TrimSpace(cmp.Or(block.Get("text"), block).GetStringBytes())
		m.Voice = voiceOf(l, m)
	}
	m.Text = bytes.TrimSpace(m.Text)
}

func voiceOf(l *line, m *Message) Voice {
	switch {
	case m.Model == "<synthetic>":
		return ClientVoice
	case is(l.kind, "assistant"):
		return ReplyVoice
	case l.isCompactSummary.GetBool():
		return SummaryVoice
	case l.isMeta.GetBool(), hasAnyPrefix(m.Text, clientOutput...), hasAnyPrefix(m.Text, "<task-notification>", "<ide_"):
		return ClientVoice
	case hasAnyPrefix(m.Text, "<system-reminder>") && bytes.HasSuffix(m.Text, []byte("</system-reminder>")):
		return ClientVoice
	}
	m.Text = asTyped(m.Text)
	return UserVoice
}

// asTyped undoes the tags in which the client records a slash or shell command.
func asTyped(text []byte) []byte {
	if name := between(text, "<command-name>", "</command-name>"); name != nil && hasAnyPrefix(text, "<command-") {
		return slices.Concat(name, []byte(" "), between(text, "<command-args>", "</command-args>"))
	}
	if command := between(text, "<bash-input>", "</bash-input>"); command != nil && hasAnyPrefix(text, "<bash-input>") {
		return slices.Concat([]byte("!"), command)
	}
	return text
}

func (r *MessageReader) add(text []byte) { r.text = append(append(r.text, text...), '\n') }

// addLeaves adds each string in a tool's input as a line, unescaped.
func (r *MessageReader) addLeaves(value *fastjson.Value) {
	if text := value.GetStringBytes(); text != nil {
		r.add(text)
	}
	for _, item := range value.GetArray() {
		r.addLeaves(item)
	}
	value.GetObject().Visit(func(_ []byte, field *fastjson.Value) { r.addLeaves(field) })
}

func subjectOf(input *fastjson.Value) string {
	for _, field := range []string{"file_path", "notebook_path", "command", "pattern", "url", "query", "skill", "description", "path"} {
		if subject := textOf(input.Get(field)); subject != "" {
			return subject
		}
	}
	return ""
}
