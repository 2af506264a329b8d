package transcript

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/valyala/fastjson"
)

// factlessTypes are the known types of line that give no fact.
var factlessTypes = map[string]bool{
	"agent-color": true, "agent-name": true, "agent-setting": true, "api-request": true, "api-request-blob": true,
	"api-request-route": true, "atis-latch": true, "attribution-snapshot": true, "bridge-session": true,
	"call-started": true, "content-replacement": true, "continued-in": true, "ended-by-model": true,
	"file-history-delta": true, "file-history-snapshot": true, "frame-link": true, "history-suppression": true,
	"isolation-latch": true, "last-prompt": true, "memory-mode": true, "mode": true, "observer-ref": true,
	"permission-mode": true, "relocated": true, "session-owner": true, "tag": true, "tools-used": true, "worktree-state": true,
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
				Detail:       preservedLines(details),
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
		e.emit(l, Event{Kind: CostState, CostUSD: numberOf(l.Get("totalCostUSD")), Detail: modelTotals(l), NamedAt: timeOf(l.Get("startTime"))})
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

// modelTotals returns what a cost-state line says of each model, in a fixed shape for SQL.
func modelTotals(l *line) string {
	type total struct {
		Model string `json:"raw_model"`
		Tokens
		WebSearches int64   `json:"web_searches"`
		CostUSD     float64 `json:"cost_usd"`
		IsGuess     bool    `json:"is_guess"`
	}
	totals := []total{}
	l.GetObject("modelUsage").Visit(func(model []byte, used *fastjson.Value) {
		count := func(name string) int64 { return countOf(used.Get(name)) }
		tokens := Tokens{
			Input: count("inputTokens"), CacheWrite: count("cacheCreationInputTokens"), CacheWrite1h: count("cacheCreationEphemeral1hInputTokens"),
			CacheRead: count("cacheReadInputTokens"), Output: count("outputTokens"),
		}
		totals = append(totals, total{label(model), tokens, count("webSearchRequests"), numberOf(used.Get("costUSD")), l.GetBool("hasUnknownModelCost")})
	})
	encoded, _ := json.Marshal(totals) // of strings and numbers, so it cannot fail
	return string(encoded)
}

func (e *Extractor) title(l *line, event Event) {
	if event.Detail != "" {
		event.Kind = Title
		e.emit(l, event)
	}
}

// preservedLines returns the keys of the lines that a compaction kept, with spaces between.
func preservedLines(details *fastjson.Value) string {
	var keys []string
	for _, uuid := range details.GetArray("preservedMessages", "uuids") {
		keys = append(keys, strconv.FormatInt(int64(keyOf(uuid.GetStringBytes())), 10))
	}
	return strings.Join(keys, " ")
}
