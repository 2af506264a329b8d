package transcript

import "strings"

// rule says what redaction keeps of a JSON value. Whatever no rule names is
// erased, so a field that a later client adds is erased too.
type rule struct {
	keep     bool            // a string or number stays
	keepEach bool            // so does each in a list
	keepTags bool            // the client's own markup in a string stays
	fields   map[string]rule // the keys that stay, of an object or of those in a list
	anyField *rule           // every key stays, and this is the rule of its value
	onlyIf   string          // the object's fields stay only if this one is true
}

func object(kept string, nested map[string]rule) rule {
	r := rule{fields: map[string]rule{}}
	for name := range strings.FieldsSeq(kept) {
		r.fields[name] = rule{keep: true}
	}
	for name, inner := range nested {
		r.fields[name] = inner
	}
	return r
}

// named keeps keys, so that sizes can still be found, and erases their values.
func named(keys string, nested map[string]rule) map[string]rule {
	if nested == nil {
		nested = map[string]rule{}
	}
	for name := range strings.FieldsSeq(keys) {
		nested[name] = rule{}
	}
	return nested
}

// allowed lists what stays of a record: ids, times, counts and the names that
// reports group by.
func allowed() rule {
	const counts = "input_tokens output_tokens cache_creation_input_tokens cache_read_input_tokens"
	split := object("ephemeral_5m_input_tokens ephemeral_1h_input_tokens", nil)
	usage := object(counts+" speed service_tier inference_geo", map[string]rule{
		"cache_creation":  split,
		"server_tool_use": object("web_search_requests web_fetch_requests", nil),
		"iterations":      object(counts+" type model", map[string]rule{"cache_creation": split}),
	})
	texts := object("type", named("text content", nil))
	content := object("type id name tool_use_id is_error", map[string]rule{
		"text":     {keepTags: true},
		"thinking": {}, "signature": {}, "data": {},
		"content": texts,
		"input":   object("subagent_type run_in_background skill", nil),
	})
	content.keepTags = true
	message := object("id type role model stop_reason", map[string]rule{
		"usage": usage, "content": content,
		"diagnostics": object("", map[string]rule{"cache_miss_reason": object("type", nil)}),
	})
	file := object("type", named("path content", nil))
	tools := object("name", named("defer_loading", map[string]rule{"schema": object("", named("defer_loading", nil))}))
	origin := object("handback from", named("handbackReportText body", nil))
	origin.onlyIf = "handback" // any other sender may be a person
	attachment := object("type hookEvent commandMode", named("addedLines addedBlocks systemPrompt", map[string]rule{
		"source": {keepTags: true}, "addedNames": {keepEach: true}, "skills": object("name", nil),
		"files": file, "content": file, "tools": tools, "prompt": content, "origin": origin,
		"sent": object("model", map[string]rule{"from": object("", map[string]rule{"runs": object("agentId", nil)})}),
		"came": object("requestId stop_reason", map[string]rule{"usage": usage}),
	}))
	modelTotal := object("inputTokens outputTokens thinkingTokens cacheReadInputTokens cacheCreationInputTokens "+
		"cacheCreationEphemeral5mInputTokens cacheCreationEphemeral1hInputTokens webSearchRequests costUSD", nil)

	const envelope = "type subtype uuid parentUuid leafUuid timestamp sessionId requestSessionId agentId requestId " +
		"isSidechain isMeta isCompactSummary cwd gitBranch version entrypoint effort teamName parentToolUseID prUrl prRepository " +
		"totalCostUSD startTime hasUnknownModelCost apiErrorType " +
		"attributionAgent attributionSkill attributionPlugin attributionMcpServer " +
		"agentType toolUseId parentAgentId spawnDepth requestShape isFork"
	nested := func() map[string]rule {
		return map[string]rule{
			"message": message, "attachment": attachment, "rendered": texts, "error": {keepTags: true},
			"origin": origin, "modelUsage": {anyField: &modelTotal},
			"quotaLimits":     object("rateLimitType resetsAt", nil),
			"forkedFrom":      object("sessionId messageUuid", nil),
			"toolUseResult":   object("agentId runId searchCount isAsync", map[string]rule{"status": {keepTags: true}}),
			"compactMetadata": object("trigger preTokens postTokens", map[string]rule{"preservedMessages": {fields: map[string]rule{"uuids": {keepEach: true}}}}),
			"shape":           object("", map[string]rule{"system": texts, "tools": tools}),
		}
	}
	record := object(envelope, nested())
	record.fields["data"] = object("type agentId", map[string]rule{"message": object(envelope, nested())})
	return record
}

// markup is the client's own text by which extraction tells kinds of line apart.
const markup = `^(?:Warmup|rate_limit|async_launched|compact)$|^\[Request interrupted|^API Error|<task-id>[\w-]{1,32}</task-id>|<command-name>/[\w:.-]{1,64}</command-name>|` +
	`<(?:/?task-notification>|/?command-name>|command-message>|local-command-|bash-std(?:out|err)>|system-reminder>|ide_|teammate-message)`
