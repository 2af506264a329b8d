package transcript

import (
	"bytes"

	"github.com/valyala/fastjson"
)

func (e *Extractor) user(l *line) {
	content, hasResults := l.message.Get("content"), false
	for _, block := range content.GetArray() {
		if is(block.Get("type"), "tool_result") {
			e.toolResult(l, block)
			hasResults = true
		}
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
	event := Event{Kind: Prompt, Size: sizeOf(content)}
	switch text = bytes.TrimSpace(text); {
	case hasAnyPrefix(text, "<task-notification>"):
		e.emit(l, Event{Kind: Nudge})
		e.reports(l, content)
		return
	case l.isCompactSummary.GetBool():
		event.Kind = Nudge
	case l.isMeta.GetBool():
		event.Kind, event.Name = ContextPart, "meta"
	case hasAnyPrefix(text, clientOutput...):
		event.Kind = Nudge
	case string(text) == "Warmup" && l.thread.AgentID != "":
		event.Kind = Warmup
	case hasAnyPrefix(text, "<command-"):
		event.Name = label(between(text, "<command-name>", "</command-name>"))
	}
	e.emit(l, event)
}

// clientOutput are the beginnings of user lines that no user wrote.
var clientOutput = []string{"<local-command-", "<bash-stdout>", "<bash-stderr>", "[Request interrupted"}

func (e *Extractor) toolResult(l *line, block *fastjson.Value) {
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
	})
}

// reports notes each task notification in content. One can be logged both as
// an attachment and as a user line, so its key is its task and its size.
func (e *Extractor) reports(l *line, content *fastjson.Value) {
	eachText(content, func(text []byte) {
		for _, notification := range bytes.SplitAfter(text, []byte("</task-notification>")) {
			if task := between(notification, "<task-id>", "</task-id>"); task != nil {
				event := Event{Kind: Report, Name: label(task)}
				event.add(notification)
				event.Key = (l.origin.SessionKey + Key(event.Bytes)).with(task)
				e.emit(l, event)
			}
		}
	})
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
