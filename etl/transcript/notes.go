package transcript

// factlessTypes are the known types of line that give no fact.
var factlessTypes = map[string]bool{
	"agent-color": true, "agent-name": true, "agent-setting": true, "api-request": true, "api-request-blob": true,
	"atis-latch": true, "bridge-session": true, "file-history-delta": true, "file-history-snapshot": true,
	"last-prompt": true, "mode": true, "permission-mode": true, "relocated": true, "tag": true,
	"tools-used": true, "worktree-state": true,
}

// note extracts the client's own notes on a session, and reports whether the
// line is of such a type.
func (e *Extractor) note(l *line) bool {
	switch string(l.kind.GetStringBytes()) {
	case "system":
		if is(l.Get("subtype"), "compact_boundary") {
			details := l.Get("compactMetadata")
			e.emit(l, Event{
				Kind: Compaction, Name: e.labels.of(details.Get("trigger")),
				TokensBefore: countOf(details.Get("preTokens")), TokensAfter: countOf(details.Get("postTokens")),
			})
		}
	case "custom-title":
		e.title(l, Event{Name: "custom", Detail: e.labels.of(l.Get("customTitle"))})
	case "ai-title":
		e.title(l, Event{Name: "ai", Detail: e.labels.of(l.Get("aiTitle"))})
	case "summary":
		if title := e.labels.of(l.Get("summary")); title != "" {
			e.Summaries = append(e.Summaries, Summary{LineKey: keyOf(l.GetStringBytes("leafUuid")), Title: title})
		}
	case "cost-state":
		e.emit(l, Event{Kind: CostState, CostUSD: numberOf(l.Get("totalCostUSD"))})
	case "pr-link":
		url := l.Get("prUrl")
		e.emit(l, Event{Kind: PullRequest, Name: textOf(l.Get("prRepository")), Detail: textOf(url)})
	case "fork-context-ref":
		l.thread.IsFork = true
	case "queue-operation":
		// The first one dates the session's own start; see schema/resolve.
		if !l.thread.hasQueued && l.timestamp != nil {
			l.thread.hasQueued = true
			e.emit(l, Event{Kind: Queued})
		}
	default:
		return false
	}
	return true
}

func (e *Extractor) title(l *line, event Event) {
	if event.Detail != "" {
		event.Kind = Title
		e.emit(l, event)
	}
}
