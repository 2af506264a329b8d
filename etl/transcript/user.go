package transcript

import (
	"bytes"
	"cmp"

	"github.com/valyala/fastjson"
)

func (e *Extractor) user(l *line) {
	content, hasResults := l.message.Get("content"), false
	beside := Event{Kind: ContextPart, Name: "beside_result"}
	for i, block := range content.GetArray() {
		if is(block.Get("type"), "tool_result") {
			e.toolResult(l, block, i)
			hasResults = true
		} else {
			beside.add(block.GetStringBytes("text"))
		}
	}
	if hasResults && beside.Bytes > 0 {
		e.emit(l, beside)
	}
	if hasResults || content == nil {
		return
	}

	l.thread.isPrompted = l.thread.isPrompted || !l.isMeta.GetBool()
	var text []byte
	eachText(content, func(part []byte) {
		// The client puts reminders and what the IDE shows before the prompt itself.
		if text == nil || hasAnyPrefix(text, "<system-reminder>", "<ide_") {
			text = part
		}
	})
	event := Event{Kind: Prompt, Size: sizeOf(content), UnsizedTokens: unsizedTokens(content)}
	if parent := l.parentUUID.GetStringBytes(); len(parent) > 0 {
		event.ParentKey = keyOf(parent)
	}
	switch text = bytes.TrimSpace(text); {
	case e.handback(l, l.Get("origin")):
		event.Kind, event.Name = Nudge, "task_notification"
	case hasAnyPrefix(text, "<task-notification>"):
		event.Kind, event.Name = Nudge, "task_notification"
		e.emit(l, event)
		e.reports(l, content)
		return
	case l.isCompactSummary.GetBool():
		event.Kind, event.Name = Nudge, "summary"
	case l.isMeta.GetBool():
		event.Kind, event.Name = ContextPart, "meta"
		// A skill's body comes as blocks, and the client's own notes as a string.
		if isType(content, fastjson.TypeArray) {
			event.Detail = "blocks"
		}
	case hasAnyPrefix(text, clientOutput...):
		event.Kind, event.Name = Nudge, "client_output"
	case hasAnyPrefix(text, teammateTag) && l.thread.AgentID == "": // to a subagent, it is its task
		event.Kind, event.Name = Nudge, "teammate"
	case string(text) == "Warmup" && l.thread.AgentID != "":
		event.Kind = Warmup
	case hasAnyPrefix(text, "<command-"):
		event.Name = label(between(text, "<command-name>", "</command-name>"))
	}
	e.emit(l, event)
}

// clientOutput are the beginnings of user lines that no user wrote.
var clientOutput = []string{"<local-command-", "<bash-stdout>", "<bash-stderr>", "[Request interrupted"}

func (e *Extractor) toolResult(l *line, block *fastjson.Value, ordinal int) {
	result := l.toolUseResult
	e.ToolResults = append(e.ToolResults, ToolResult{
		SessionKey: l.origin.SessionKey, VersionAt: l.origin.VersionAt, Position: l.origin.Position, At: l.origin.At, LineKey: l.key,
		LinkKey:       l.linkKey(block.GetStringBytes("tool_use_id")),
		Size:          sizeOf(block.Get("content")),
		IsError:       block.GetBool("is_error"),
		IsAsync:       result.GetBool("isAsync") || is(result.Get("status"), "async_launched"),
		AgentID:       textOf(result.Get("agentId")),
		WorkflowRunID: textOf(result.Get("runId")),
		WebSearches:   countOf(result.Get("searchCount")),
		UnsizedTokens: unsizedTokens(block.Get("content")),
		Ordinal:       int64(ordinal),
	})
}

// reports notes each task notification in content.
func (e *Extractor) reports(l *line, content *fastjson.Value) {
	eachText(content, func(text []byte) {
		for notification := range bytes.SplitAfterSeq(text, []byte("</task-notification>")) {
			if task := between(notification, "<task-id>", "</task-id>"); task != nil {
				e.report(l, Report, task, notification)
			}
		}
	})
}

// handback notes the report in a message's origin, and reports whether it has one.
func (e *Extractor) handback(l *line, origin *fastjson.Value) bool {
	if !origin.GetBool("handback") {
		return false
	}
	e.report(l, Handback, origin.GetStringBytes("from"), cmp.Or(origin.Get("handbackReportText"), origin.Get("body")).GetStringBytes())
	return true
}

// report adds a subagent's report. One can be logged both as an attachment and
// as a user line, so its key is its agent and its size.
func (e *Extractor) report(l *line, kind EventKind, agentID, text []byte) {
	event := Event{Kind: kind, Name: label(agentID)}
	event.add(text)
	event.Key = (l.origin.SessionKey + Key(event.Bytes)).with(agentID).with([]byte(kind))
	e.emit(l, event)
}

func hasAnyPrefix(text []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if bytes.HasPrefix(text, []byte(prefix)) {
			return true
		}
	}
	return false
}

func between(text []byte, opening, closing string) []byte {
	_, rest, _ := bytes.Cut(text, []byte(opening))
	if inner, _, ok := bytes.Cut(rest, []byte(closing)); ok {
		return inner
	}
	return nil
}
