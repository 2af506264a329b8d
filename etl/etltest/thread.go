package etltest

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cclake/cclake/etl/transcript"
)

// Thread appends to the file of a main conversation or a subagent.
type Thread struct {
	Path string
	// Common are the fields of every further line, such as version or gitBranch.
	Common  Fields
	history *History
	last    any // uuid
}

// Session returns a main conversation. A cwd among common picks its folder.
func (h *History) Session(id string, common ...Fields) *Thread {
	fields := Fields{"sessionId": id, "cwd": "/home/dev/shop", "version": "2.1.328", "gitBranch": "main", "isSidechain": false}.With(common...)
	return &Thread{Path: transcript.FolderName(fmt.Sprint(fields["cwd"])) + "/" + id + ".jsonl", Common: fields, history: h}
}

// Subagent returns a subagent that t starts, and writes its meta.json.
func (t *Thread) Subagent(id, agentType string, meta ...Fields) *Thread {
	stem := t.sessionFolder() + "/subagents/agent-" + id
	t.history.Write(stem+".meta.json", Fields{"agentType": agentType, "parentAgentId": t.Common["agentId"]}.With(meta...))
	return &Thread{Path: stem + ".jsonl", Common: t.Common.With(Fields{"agentId": id, "isSidechain": true}), history: t.history}
}

// Make returns the thread's next line without writing it.
func (t *Thread) Make(kind string, fields ...Fields) Fields {
	h := t.history
	h.serial++
	line := t.Common.With(Fields{
		"type": kind, "parentUuid": t.last, "uuid": fmt.Sprintf("00000000-0000-4000-8000-%012d", h.serial),
		"timestamp": h.now.Format("2006-01-02T15:04:05.000Z"),
	}).With(fields...)
	h.now, t.last = h.now.Add(time.Second), line["uuid"]
	return line
}

// Add writes a line of any type, and returns it.
func (t *Thread) Add(kind string, fields ...Fields) Fields {
	line := t.Make(kind, fields...)
	t.history.Append(t.Path, line)
	return line
}

// Copy writes lines of another thread as this one's, as a fork does.
func (t *Thread) Copy(lines ...Fields) {
	for _, line := range lines {
		t.history.Append(t.Path, line.With(Fields{"sessionId": t.Common["sessionId"], "agentId": t.Common["agentId"], "isSidechain": t.Common["isSidechain"]}))
	}
}

// Prompt writes a user line. Its content is a string or a list of blocks.
func (t *Thread) Prompt(content any, fields ...Fields) Fields {
	return t.Add("user", Fields{"message": Fields{"role": "user", "content": content}}.With(fields...))
}

// Instructions writes the attachment that records the project's CLAUDE.md.
func (t *Thread) Instructions(content string) Fields {
	file := Fields{"path": fmt.Sprint(t.Common["cwd"], "/CLAUDE.md"), "type": "Project", "content": content}
	return t.Add("attachment", Fields{"attachment": Fields{"type": "instructions", "files": []Fields{file}}})
}

// Response is an assistant line. By default it is final, by claude-opus-5-5
// ($4 input, $5 and $8 writes, $0.20 reads, $20 output), and has a new id.
type Response struct {
	Input, Write5m, Write1h, Read, Output int

	ID, Model    string
	IsUnfinished bool
	Content      []Fields
	Usage        Fields // more fields of the usage
}

func (r Response) model() string { return cmp.Or(r.Model, "claude-opus-5-5") }

// Tokens returns the response's usage object.
func (r Response) Tokens() Fields {
	return Fields{
		"input_tokens": r.Input, "cache_creation_input_tokens": r.Write5m + r.Write1h, "cache_read_input_tokens": r.Read, "output_tokens": r.Output,
		"cache_creation": Fields{"ephemeral_5m_input_tokens": r.Write5m, "ephemeral_1h_input_tokens": r.Write1h},
	}.With(r.Usage)
}

// MakeReply returns an assistant line without writing it.
func (t *Thread) MakeReply(r Response, fields ...Fields) Fields {
	if r.Content == nil {
		r.Content = []Fields{{"type": "text", "text": "Done."}}
	}
	message := Fields{
		"id": cmp.Or(r.ID, t.history.NewID("msg_")), "role": "assistant", "model": r.model(),
		"content": r.Content, "usage": r.Tokens(),
	}
	if !r.IsUnfinished {
		message["stop_reason"] = "end_turn"
	}
	return t.Make("assistant", Fields{"message": message}.With(fields...))
}

// Reply writes an assistant line.
func (t *Thread) Reply(r Response, fields ...Fields) Fields {
	line := t.MakeReply(r, fields...)
	t.history.Append(t.Path, line)
	return line
}

// Call writes a response that calls a tool, and returns the call's id.
func (t *Thread) Call(r Response, tool string, input Fields) (id string) {
	id = t.history.NewID("toolu_")
	r.Content = []Fields{{"type": "tool_use", "id": id, "name": tool, "input": input}}
	t.Reply(r)
	return id
}

// Result writes the result of a call. Its details become toolUseResult, but
// for is_error.
func (t *Thread) Result(id, text string, details ...Fields) Fields {
	result := Fields{}.With(details...)
	block := Fields{"type": "tool_result", "tool_use_id": id, "content": text, "is_error": result["is_error"] == true}
	return t.Prompt([]Fields{block}, Fields{"toolUseResult": result})
}
