package transcript_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/transcript"
)

// talkative are lines with a secret in every kind of place.
var talkative = []string{
	`{"type":"user","uuid":"1","message":{"content":"swordfish 規則\n\"🐟\""},"newField":{"swordfish":4111111111111111}}`,
	`{"type":"user","uuid":"2","message":{"content":[{"type":"text","text":"<command-name>/review</command-name><command-args>swordfish"}]}}`,
	`{"type":"user","uuid":"3","message":{"content":"<task-notification><task-id>a1</task-id>swordfish</task-notification>"}}`,
	`{"type":"user","uuid":"4","agentId":"a1","message":{"content":"Warmup"}}`,
	`{"type":"user","uuid":"5","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":[{"type":"text","text":"swordfish"}]}]},` +
		`"toolUseResult":{"agentId":"a1","status":"swordfish","searchCount":2,"answers":{"swordfish?":"swordfish"}}}`,
	`{"type":"assistant","uuid":"6","message":{"id":"x","content":[{"type":"thinking","thinking":"swordfish"},` +
		`{"type":"tool_use","id":"t","name":"Bash","input":{"id":"swordfish","name":"swordfish","type":"swordfish"}}],"usage":{"input_tokens":3}}}`,
	`{"type":"progress","uuid":"7","data":{"agentId":"a1","prompt":"swordfish","message":` + reply + `}}`,
	`{"type":"attachment","uuid":"8","attachment":{"type":"instructions","files":[{"path":"/swordfish","type":"Project","content":"# swordfish"}]}}`,
	`{"type":"attachment","uuid":"9","attachment":{"type":"skill_listing","content":"swordfish"}}`,
	`{"type":"assistant","uuid":"10","message":{"content":[{"type":"tool_use","name":"Skill","input":{"skill":"audit","args":"swordfish"}}]}}`,
	`{"type":"pr-link","prUrl":"https://example.com/shop/pull/1","prRepository":"shop"}`,
	`{"type":"custom-title","customTitle":"swordfish"}`,
	`{"type":"summary","summary":"swordfish","leafUuid":"6"}`,
	`{"type":"assistant","error":"rate_limit","message":{"model":"<synthetic>","content":"swordfish"}}`,
	`{"type":"assistant","error":"rate_limit","apiErrorType":"rate_limit_error","message":{"model":"<synthetic>","content":"swordfish"}}`,
	`{"type":"assistant","error":"rate_limit","message":{"model":"<synthetic>","content":"API Error: swordfish"}}`,
	`{"type":"assistant","error":"rate_limit","quotaLimits":{"rateLimitType":"five_hour","resetsAt":1799182800},"message":{"model":"<synthetic>"}}`,
	`{"type":"assistant","uuid":"11","message":{"stop_reason":"end_turn","content":[{"type":"text","text":"swordfish"}],"usage":{"output_tokens":2,"iterations":[]}}}`,
	`{"type":"user","uuid":"12","isMeta":true,"origin":{"handback":true,"from":"a1","handbackReportText":"swordfish"},"message":{"content":"swordfish"}}`,
	`{"type":"user","uuid":"13","isMeta":true,"origin":{"from":"swordfish","body":"swordfish"},"message":{"content":"swordfish"}}`,
	`{"type":"attachment","uuid":"14","agentId":"model-calls","attachment":{"type":"model_call","source":"compact",` +
		`"sent":{"model":"m","system":"swordfish","from":{"runs":[{"agentId":"a1"}]}}}}`,
	`{"type":"attachment","uuid":"15","parentUuid":"14","agentId":"model-calls","attachment":{"type":"model_call","source":"compact",` +
		`"came":{"stop_reason":"end_turn","text":"swordfish","usage":{"input_tokens":5,"output_tokens":6}}}}`,
	`{"type":"attachment","uuid":"16","attachment":{"type":"new","source":"swordfish"}}`,
	`{"type":"cost-state","totalCostUSD":1.5,"startTime":1799165164139,"hasUnknownModelCost":true,"modelUsage":{"us.anthropic.claude-opus-9-v1:0[1m]":` +
		`{"inputTokens":1,"outputTokens":2,"cacheReadInputTokens":3,"cacheCreationInputTokens":9,"cacheCreationEphemeral1hInputTokens":4,` +
		`"webSearchRequests":5,"costUSD":1.5,"note":"swordfish"}}}`,
	`{"torn":"swordfish`,
	`{"torn":"swordfish` + reply,
}

func redact(r *transcript.Redactor, text string) string {
	data := []byte(text)
	for line := range bytes.Lines(data) {
		r.Line(line)
	}
	return string(data)
}

func TestRedactionErasesTextAndKeepsFacts(t *testing.T) {
	text := strings.Join(talkative, "\n")
	redacted := redact(transcript.NewRedactor(), text)
	if strings.Contains(redacted, "swordfish") || strings.Contains(redacted, "4111") || strings.Contains(redacted, "規") {
		t.Errorf("text is left in:\n%s", redacted)
	}
	withoutText := func(text string) transcript.Facts {
		facts := extract(text)
		facts.Summaries, facts.Listings = nil, nil
		facts.Events = slices.DeleteFunc(facts.Events, func(e transcript.Event) bool { return e.Kind == transcript.Title })
		for i := range facts.ToolUses {
			facts.ToolUses[i].Label = ""
		}
		for i := range facts.Events {
			facts.Events[i].ListKey = 0
			if e := &facts.Events[i]; e.Kind == transcript.Instructions {
				e.Detail, e.MainPath, e.ContentHash, e.Sections = "", "", "", ""
			}
		}
		return facts
	}
	if got, want := withoutText(redacted), withoutText(text); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
