package transcript

import (
	"cmp"

	"github.com/valyala/fastjson"
)

// knownPart says how to read one type of attachment.
type knownPart struct {
	name    string // if other than its type
	field   string // holds its text; by default all do
	members func(*Extractor, *fastjson.Value) []member
}

var knownParts = map[string]knownPart{
	"skill_listing":           {"skills", "content", (*Extractor).listedSkills},
	"invoked_skills":          {members: (*Extractor).invokedSkills},
	"agent_listing_delta":     {name: "agents", field: "addedLines"},
	"deferred_tools_delta":    {"deferred_tools", "addedLines", (*Extractor).deferredTools},
	"mcp_instructions_delta":  {"mcp_instructions", "addedBlocks", (*Extractor).serverInstructions},
	"hook_additional_context": {name: "hook_context", field: "content"},
	"hook_success":            {field: "content"},
	"queued_command":          {field: "prompt"},
}

// unsentTypes are the attachments that the client keeps for itself, unless it renders them.
var unsentTypes = setOf("async_hook_response command_permissions deferred_tools_record goal_status hook_cancelled " +
	"hook_error_during_execution hook_non_blocking_error hook_permission_decision hook_system_message structured_output")

// templateTokens is the most that the client's own words around an attachment usually come to.
const templateTokens = 300

func (e *Extractor) attachment(l *line) {
	attachment := l.Get("attachment")
	switch string(attachment.GetStringBytes("type")) {
	case "instructions":
		for _, file := range attachment.GetArray("files") {
			e.instructionFile(l, Instructions, file)
		}
	case "nested_memory":
		e.instructionFile(l, NestedMemory, attachment.Get("content"))
	case "prompt_snapshot":
		e.promptShape(l, "snapshot", attachment.Get("systemPrompt"), attachment.Get("tools"))
	case "queued_command":
		e.contextPart(l, attachment)
		if !e.handback(l, attachment.Get("origin")) {
			e.reports(l, attachment.Get("prompt"))
		}
	default:
		e.contextPart(l, attachment)
	}
}

func (e *Extractor) contextPart(l *line, attachment *fastjson.Value) {
	kind := e.labels.of(attachment.Get("type"))
	part, rendered := knownParts[kind], l.Get("rendered")
	event := Event{Kind: ContextPart, Name: cmp.Or(part.name, kind)}
	switch {
	case rendered != nil: // newer clients record an attachment as the model saw it
		eachText(rendered, event.add)
	case unsentTypes[kind]:
	case part.field != "":
		eachText(attachment.Get(part.field), event.add)
	default:
		eachString(attachment, event.add)
		event.UnsizedTokens = templateTokens
	}
	if event.Bytes == 0 {
		return
	}
	event.Detail = e.labels.of(cmp.Or(attachment.Get("hookEvent"), attachment.Get("commandMode"), attachment.Get("filename")))
	if part.members != nil {
		event.ListKey = e.listing(part.members(e, attachment))
	}
	e.emit(l, event)
}

// promptShape notes the system prompt and the tool definitions, which are
// recorded in two forms. The hash is of the tools' names.
func (e *Extractor) promptShape(l *line, form string, system, tools *fastjson.Value) {
	if size := sizeOf(system); size.Bytes > 0 {
		e.emit(l, Event{Kind: ContextPart, Name: "system_prompt", Detail: form, Size: size})
	}
	members := e.definedTools(tools)
	if len(members) == 0 {
		return
	}
	event, names := Event{Kind: ContextPart, Name: "tools", Detail: form, ListKey: e.listing(members)}, Key(0)
	for _, tool := range members {
		names = names.with([]byte(tool.Name)).with([]byte(tool.Label))
		event.Bytes += tool.Bytes
	}
	event.Chars, event.ContentHash = event.Bytes, names.hex()
	e.emit(l, event)
}

func (e *Extractor) instructionFile(l *line, kind EventKind, file *fastjson.Value) {
	event := DescribeInstructions(file.GetStringBytes("content"))
	event.Kind, event.Name, event.Detail = kind, e.labels.of(file.Get("type")), e.labels.of(file.Get("path"))
	event.MainPath = mainCopy(event.Detail)
	e.emit(l, event)
}
