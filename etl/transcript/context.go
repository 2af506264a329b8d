package transcript

import (
	"cmp"

	"github.com/valyala/fastjson"
)

// contextParts names the parts of the start-up context that are attachments,
// and the field that holds each one's text.
var contextParts = map[string]struct{ name, field string }{
	"skill_listing":           {"skills", "content"},
	"agent_listing_delta":     {"agents", "addedLines"},
	"deferred_tools_delta":    {"deferred_tools", "addedLines"},
	"mcp_instructions_delta":  {"mcp_instructions", "addedBlocks"},
	"hook_additional_context": {"hook_context", "content"},
}

func (e *Extractor) attachment(l *line) {
	attachment := l.Get("attachment")
	switch kind := attachment.Get("type"); string(kind.GetStringBytes()) {
	case "instructions":
		for _, file := range attachment.GetArray("files") {
			e.instructionFile(l, Instructions, file)
		}
	case "nested_memory":
		e.instructionFile(l, NestedMemory, attachment.Get("content"))
	case "prompt_snapshot":
		e.promptShape(l, attachment.Get("systemPrompt"), attachment.Get("tools"))
	case "queued_command":
		e.reports(l, attachment.Get("prompt"))
	default:
		// Newer clients record an attachment as the model saw it.
		part := contextParts[string(kind.GetStringBytes())]
		if content := cmp.Or(l.Get("rendered"), attachment.Get(part.field)); content != nil {
			e.contextPart(l, cmp.Or(part.name, e.labels.of(kind)), content)
		}
	}
}

func (e *Extractor) contextPart(l *line, name string, content *fastjson.Value) {
	event := Event{Kind: ContextPart, Name: name}
	eachText(content, event.add)
	if event.Bytes > 0 {
		e.emit(l, event)
	}
}

// promptShape notes the system prompt and the tool definitions. Their size is
// that of their JSON, and their hash is of the tools' names.
func (e *Extractor) promptShape(l *line, system, tools *fastjson.Value) {
	e.contextPart(l, "system_prompt", system)
	event, names := Event{Kind: ContextPart, Name: "tools"}, Key(0)
	for _, tool := range tools.GetArray() {
		names = names.with(tool.GetStringBytes("name"))
		// A snapshot repeats the name and description around what is sent.
		e.scratch = cmp.Or(tool.Get("schema"), tool).MarshalTo(e.scratch[:0])
		event.add(e.scratch)
	}
	if event.Bytes > 0 {
		event.ContentHash = names.hex()
		e.emit(l, event)
	}
}

func (e *Extractor) instructionFile(l *line, kind EventKind, file *fastjson.Value) {
	event := DescribeInstructions(file.GetStringBytes("content"))
	event.Kind, event.Name, event.Detail = kind, e.labels.of(file.Get("type")), e.labels.of(file.Get("path"))
	e.emit(l, event)
}
