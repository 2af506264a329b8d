package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/valyala/fastjson"
)

// Message is all that one speaker said on a line, or else one block of it: a
// thought, a tool call, a result.
type Message struct {
	// Key is the same in every copy of the message.
	Key       Key
	Voice     Voice
	SessionID string // of the session that paid, if the line says so
	AgentID   string
	At        time.Time
	Address   Address
	Cwd       string
	Tool      string // of a call
	CallID    string // of a call or its result
	Subject   string // of a call: its file, command or the like
	IsError   bool
	Queue     QueueStep
	// Text is valid until the next line.
	Text []byte
}

// MessageReader finds the messages in the lines of a file.
type MessageReader struct {
	e        *Extractor // for a line's thread, time and key, which must agree with the tables
	messages []Message  // of the current record
	text     []byte
}

// NewMessageReader returns a reader, which one goroutine may use at a time.
func NewMessageReader() *MessageReader { return &MessageReader{e: NewExtractor()} }

// Start begins a piece, whose Data it does not need.
func (r *MessageReader) Start(piece Piece) {
	e := r.e
	e.piece, e.place = piece, Locate(piece.Path)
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
		r.messages, r.text = r.messages[:0], r.text[:0]
		step := r.record(l)
		for i, m := range r.messages {
			m.Key, m.Queue = l.key+Key(i), step
			m.SessionID, m.AgentID, m.Cwd = l.thread.SessionID, l.thread.AgentID, e.labels.of(l.cwd)
			m.At, m.Address = l.origin.At, Address{e.piece.VersionAt.UnixMicro(), e.position}
			if l.uuid == nil && step != NotQueued { // a rewritten file has it at another position
				m.Key = keyOf(l.timestamp.GetStringBytes()).with(m.Text) + Key(step)
			}
			visit(m)
		}
		e.position++
	})
}

// record gathers the messages of a record, and returns their step in the queue.
func (r *MessageReader) record(l *line) (step QueueStep) {
	var content *fastjson.Value
	switch subtype := l.Get("subtype"); {
	case l.isModelCall:
	case is(l.kind, "user"), is(l.kind, "assistant"):
		content = l.message.Get("content")
	case is(l.kind, "system") && (is(subtype, "local_command") || is(subtype, "informational") || is(subtype, "model_fallback")):
		content = l.Get("content")
	case is(l.kind, "attachment") && is(l.Get("attachment", "type"), "queued_command"):
		content, step = l.Get("attachment", "prompt"), Repeated
	case is(l.kind, "queue-operation"):
		step = queueSteps[string(l.GetStringBytes("operation"))]
		if step == Enqueued {
			content = l.Get("content")
		} else if step != NotQueued {
			r.messages = append(r.messages, Message{})
		}
	}
	if isType(content, fastjson.TypeString) {
		r.block(l, content)
	}
	for _, block := range content.GetArray() {
		r.block(l, block)
	}
	r.answers(l.toolUseResult)
	return step
}

func (r *MessageReader) block(l *line, block *fastjson.Value) {
	switch kind := block.GetStringBytes("type"); {
	case string(kind) == "thinking":
		r.say(ThinkingVoice, trim(block.GetStringBytes("thinking")))
	case bytes.HasSuffix(kind, []byte("tool_use")):
		input := block.Get("input")
		r.messages = append(r.messages, Message{
			Voice: CallVoice, Text: r.joined(eachString, input),
			Tool: r.e.labels.of(block.Get("name")), CallID: textOf(block.Get("id")), Subject: subjectOf(input),
		})
	case bytes.HasSuffix(kind, []byte("tool_result")):
		result := Message{
			Voice: ResultVoice, Text: r.joined(eachText, block.Get("content")),
			CallID: textOf(block.Get("tool_use_id")), IsError: block.GetBool("is_error"),
		}
		var words []byte
		if result.IsError {
			result.Text, words = cutRefusal(result.Text)
		}
		r.messages = append(r.messages, result)
		r.say(UserVoice, words)
	case string(kind) == "image", string(kind) == "document":
		r.say(speakerOf(l, slices.Concat([]byte("["), kind, []byte("]"))))
	default:
		text := trim(cmp.Or(block.Get("text"), block).GetStringBytes())
		if !is(l.kind, "assistant") {
			var preamble []byte
			preamble, text = cutPreamble(text)
			r.say(ClientVoice, preamble)
		}
		r.say(speakerOf(l, text))
	}
}

// answers adds what the user chose or typed when Claude asked.
func (r *MessageReader) answers(result *fastjson.Value) {
	result.GetObject("answers").Visit(func(_ []byte, answer *fastjson.Value) {
		r.say(UserVoice, trim(answer.GetStringBytes()))
	})
	result.GetObject("annotations").Visit(func(_ []byte, annotation *fastjson.Value) {
		r.say(UserVoice, trim(annotation.GetStringBytes("notes")))
	})
}

// say adds a text, to what the same speaker has said on this line if there is any.
func (r *MessageReader) say(voice Voice, text []byte) {
	if len(text) == 0 {
		return
	}
	if i := slices.IndexFunc(r.messages, func(m Message) bool { return m.Voice == voice }); i >= 0 {
		r.messages[i].Text = slices.Concat(r.messages[i].Text, []byte("\n"), text)
	} else {
		r.messages = append(r.messages, Message{Voice: voice, Text: text})
	}
}

// joined returns the texts that each finds in a value, a line for each.
func (r *MessageReader) joined(each func(*fastjson.Value, func([]byte)), value *fastjson.Value) []byte {
	start := len(r.text)
	each(value, func(text []byte) { r.text = append(append(r.text, text...), '\n') })
	return trim(r.text[start:])
}

func subjectOf(input *fastjson.Value) string {
	for _, field := range []string{"file_path", "notebook_path", "command", "pattern", "url", "query", "skill", "description", "path"} {
		if subject := textOf(input.Get(field)); subject != "" {
			return subject
		}
	}
	return textOf(input.Get("questions", "0", "question"))
}
