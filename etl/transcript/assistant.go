package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"unicode"

	"github.com/valyala/fastjson"
)

func (e *Extractor) assistant(l *line) {
	if is(l.message.Get("model"), "<synthetic>") {
		if is(l.fail, "rate_limit") {
			e.rateLimit(l)
		}
		return
	}
	var messageKey Key
	id := l.message.GetStringBytes("id")
	if isIssued(id, "msg_") {
		messageKey = keyOf(id)
	}
	if isType(l.message.Get("usage"), fastjson.TypeObject) {
		row := e.usageOf(l, l.message)
		row.MessageKey, row.Blocks = messageKey, blocksOf(l.message.Get("content"))
		if messageKey == 0 {
			row.RunKey = keyOf(id).with(l.requestID.GetStringBytes())
		}
		e.Usage = append(e.Usage, row)
	}
	for i, block := range l.message.GetArray("content") {
		if is(block.Get("type"), "tool_use") {
			e.toolUse(l, messageKey, block, i)
		}
	}
}

// rateLimit notes a refusal with status 429. Clients that record no type of
// error begin the text of any but a plan limit with "API Error".
func (e *Extractor) rateLimit(l *line) {
	quota := l.Get("quotaLimits")
	event := Event{Kind: RateLimit, Name: textOf(quota.Get("rateLimitType")), NamedAt: timeOf(quota.Get("resetsAt")), Detail: textOf(l.Get("apiErrorType"))}
	eachText(l.message.Get("content"), func(text []byte) {
		if hasAnyPrefix(text, "API Error") {
			event.Detail = cmp.Or(event.Detail, "API Error")
		}
	})
	e.emit(l, event)
}

// isIssued reports whether Anthropic issued an id, which makes it unique.
// Gateways make up their own, and reuse them.
func isIssued(id []byte, prefix string) bool {
	rest, ok := bytes.CutPrefix(id, []byte(prefix))
	if bytes.HasPrefix(rest, []byte("bdrk_")) || bytes.HasPrefix(rest, []byte("vrtx_")) {
		rest = rest[len("bdrk_"):]
	}
	for _, char := range rest {
		ok = ok && isAlphanumeric[char]
	}
	return ok && len(rest) >= 20
}

// A table, since branching on the random characters of ids is slow.
var isAlphanumeric = func() (table [256]bool) {
	for char := range unicode.MaxASCII {
		table[char] = unicode.IsLetter(char) || unicode.IsDigit(char)
	}
	return table
}()

// usageOf reads a response that has a usage object.
func (e *Extractor) usageOf(l *line, response *fastjson.Value) Usage {
	usage := response.Get("usage")
	row := Usage{
		Origin: l.origin, LineKey: l.key, IsWrapped: l.isWrapped,
		FollowsPrompt: l.followsPrompt, IsProvisional: e.piece.IsOpen,
		MessageID:       textOf(response.Get("id")),
		Tokens:          tokensOf(usage),
		Iterations:      iterationsOf(usage),
		WebSearches:     countOf(usage.Get("server_tool_use", "web_search_requests")),
		HasStopReason:   len(response.GetStringBytes("stop_reason")) > 0,
		Model:           e.labels.of(response.Get("model")),
		Speed:           e.labels.of(usage.Get("speed")),
		ServiceTier:     e.labels.of(usage.Get("service_tier")),
		InferenceGeo:    e.labels.of(usage.Get("inference_geo")),
		CacheMissReason: e.labels.of(response.Get("diagnostics", "cache_miss_reason", "type")),
		Machine:         e.piece.Machine,
		GitBranch:       e.labels.of(l.gitBranch),
		ClientVersion:   e.labels.of(l.version),
		Effort:          e.labels.of(l.effort),
		Skill:           e.labels.of(l.skill),
		Plugin:          e.labels.of(l.plugin),
		MCPServer:       e.labels.of(l.mcpServer),
	}
	row.IsCutOff = isCutOff(response, row.Output)
	return row
}

// isCutOff recognises a stream that dropped. The client then makes up a stop
// reason, and logs the usage with which the stream began: no iterations, and
// less output than the text must have taken.
func isCutOff(response *fastjson.Value, outputTokens int64) bool {
	const openingTokens, mostBytesPerToken = 2, 20
	iterations := response.Get("usage", "iterations")
	return isType(iterations, fastjson.TypeArray) && len(iterations.GetArray()) == 0 && is(response.Get("stop_reason"), "end_turn") &&
		outputTokens <= max(openingTokens, sizeOf(response.Get("content")).Bytes/mostBytesPerToken)
}

func tokensOf(usage *fastjson.Value) Tokens {
	split, written := usage.Get("cache_creation"), usage.Get("cache_creation_input_tokens")
	tokens := Tokens{
		Input:        countOf(usage.Get("input_tokens")),
		CacheWrite:   countOf(written),
		CacheWrite1h: countOf(split.Get("ephemeral_1h_input_tokens")),
		CacheRead:    countOf(usage.Get("cache_read_input_tokens")),
		Output:       countOf(usage.Get("output_tokens")),
	}
	if written == nil || isType(written, fastjson.TypeNull) {
		tokens.CacheWrite = tokens.CacheWrite1h + countOf(split.Get("ephemeral_5m_input_tokens"))
	}
	return tokens
}

// iterationsOf returns usage.iterations in a fixed shape for SQL, or "" in the
// usual case that they only repeat the usage.
func iterationsOf(usage *fastjson.Value) string {
	type iteration struct {
		Type  string `json:"type"`
		Model string `json:"model,omitempty"`
		Tokens
	}
	entries := usage.GetArray("iterations")
	if len(entries) == 0 || len(entries) == 1 && is(entries[0].Get("type"), "message") {
		return ""
	}
	iterations := make([]iteration, len(entries))
	for i, entry := range entries {
		iterations[i] = iteration{textOf(entry.Get("type")), textOf(entry.Get("model")), tokensOf(entry)}
	}
	encoded, _ := json.Marshal(iterations) // of strings and numbers, so it cannot fail
	return string(encoded)
}

func (e *Extractor) toolUse(l *line, messageKey Key, block *fastjson.Value, ordinal int) {
	id, input := block.GetStringBytes("id"), block.Get("input")
	row := ToolUse{
		Origin: l.origin, LineKey: l.key, MessageKey: messageKey,
		CallKey: keyOf(id), LinkKey: l.linkKey(id), IsIDReusable: !isIssued(id, "toolu_"),
		ToolUseID:  label(id),
		Name:       e.labels.of(block.Get("name")),
		FilePath:   cmp.Or(textOf(input.Get("file_path")), textOf(input.Get("notebook_path"))),
		InputBytes: jsonBytes(input), Ordinal: int64(ordinal),
	}
	if row.IsIDReusable {
		row.CallKey = l.key.with(id)
	}
	switch row.Name {
	case "Skill":
		row.Skill = cmp.Or(textOf(input.Get("skill")), textOf(input.Get("command")))
	case "Agent", "Task":
		row.SubagentType = e.labels.of(input.Get("subagent_type"))
		row.Description = textOf(input.Get("description"))
		row.IsBackground = input.GetBool("run_in_background")
	}
	row.Label = callLabel(row, input)
	e.ToolUses = append(e.ToolUses, row)
}

// linkKey joins a tool call and its result. A fork subagent repeats its
// parent's call with a made-up result, so the agent is part of the key.
func (l *line) linkKey(toolUseID []byte) Key {
	key := l.thread.agentKey.with(toolUseID)
	if !isIssued(toolUseID, "toolu_") {
		key += l.thread.SessionKey
	}
	return key
}
