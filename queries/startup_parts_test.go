package queries_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

// startWith begins a thread with a brief of 100 tokens, a system prompt of 2,000, a
// skill list of 500 and a reminder of 400. The API's markup is a part of each.
func startWith(thread *etltest.Thread, instructionTokens, toolTokens int) {
	text := func(tokens int) string { return strings.Repeat("abc", tokens-4) }
	tool := etltest.Fields{"name": text(toolTokens)[len(`{"name":""}`):]}
	thread.Prompt(text(100))
	thread.Prompt(text(400), etltest.Fields{"isMeta": true})
	thread.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "skill_listing", "content": text(500)}})
	thread.Instructions(text(instructionTokens - 46))
	thread.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "prompt_snapshot", "systemPrompt": []string{text(1990)}}})
	thread.Add("api-request-shape", etltest.Fields{"shape": etltest.Fields{
		"system": []etltest.Fields{{"type": "text", "text": text(2000)}}, "tools": []etltest.Fields{tool},
	}})
	thread.Reply(etltest.Response{Write5m: 3000 + instructionTokens + toolTokens})
}

func TestStartupStudies(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	// The file grows by 1,000 tokens a day from 21,000. On the 7th it is cut to
	// 2,000, as the tools grow by 6,000 and the client is upgraded.
	for day := 1; day <= 9; day++ {
		h.At(fmt.Sprintf("2026-11-%02d 10:00:00", day))
		if day < 7 {
			startWith(h.Session(fmt.Sprint("s", day), etltest.Fields{"version": "2.1.300"}), 20_000+1000*day, 10_000)
		} else {
			startWith(h.Session(fmt.Sprint("s", day)), 2000, 16_000)
		}
		// One odd day is no step.
		blog := h.Session(fmt.Sprint("b", day), etltest.Fields{"cwd": "/home/dev/blog", "version": "2.0.1"})
		blog.Reply(etltest.Response{Write5m: map[bool]int{true: 30_000, false: 10_000}[day == 5], Model: "claude-haiku-4-5"})
	}
	db := schematest.Open(t, h)

	expect(t, db, "startup-anatomy --since 2026-11-06 --until 2026-11-07",
		"runs startup_tokens system_prompt_tokens tools_tokens instructions_tokens skill_list_tokens agent_list_tokens brief_tokens rest_tokens",
		row{2, 30_000, 2000, 13_000, 14_000, 500, nil, 100, 400})
	expect(t, db, "startup-anatomy --project blog", "runs")

	// Before, start-up is 13,000 and the file: 6,000 characters predict 15,000.
	expect(t, db, "before-after --at 2026-11-07 --days 2",
		"model startup_before_tokens startup_after_tokens predicted_tokens residual_tokens also_changed run_after_usd reason",
		row{"claude-opus-5-5", 38_500, 21_000, 15_000, 6000, "tools +6,000", 0.105, nil},
		row{"claude-haiku-4-5", 20_000, 10_000, nil, nil, nil, 0.0125, "the size is unknown"})
	expect(t, db, "before-after --at 2026-11-03 --project shop", "runs_before runs_after reason", row{2, 7, "fewer than five sessions"})
	expect(t, db, "before-after --at 2026-12-01", "model")

	expect(t, db, "context-changes", "day project before_tokens step_tokens what_changed",
		row{"2026-11-07", "/home/dev/shop", 38_900, -18_000, "CLAUDE.md -24,000; tools +6,000; client 2.1.300 → 2.1.328"})
}

func TestContextGrowth(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	// Three sessions a week add 1,000 tokens a request, and then 1,500.
	for i := range 6 {
		h.At(fmt.Sprintf("2026-11-%02d 10:00:00", 2+7*(i/3)))
		added := 1000 + 500*(i/3)
		main := h.Session(fmt.Sprint("s", i))
		for n := range 3 {
			main.Reply(etltest.Response{Read: 10_000 + 100*i + n*added})
		}
		main.Subagent(fmt.Sprint("a", i), "worker").Reply(etltest.Response{Read: 90_000})
		if i == 0 {
			main.Add("system", etltest.Fields{"subtype": "compact_boundary"})
			main.Reply(etltest.Response{Read: 4000})
			h.At("2026-11-03 10:00:00")
			main.Reply(etltest.Response{Read: 5000})
		}
	}
	db := schematest.Open(t, h)

	expect(t, db, "context-growth", "week sessions requests added_tokens_mean peak_tokens_median peak_tokens_max compactions fitted_tokens trend",
		row{"2026-11-02", 3, 11, 1000, 12_100, 12_200, 1, 1000, nil},
		row{"2026-11-09", 3, 9, 1500, 13_400, 13_500, 0, 1500, "+500 (+500 to +500)"})
	expect(t, db, "context-growth --since 2026-11-03 --until 2026-11-03", "added_tokens_mean trend", row{1000, "none: too few weeks"})
}
