package queries_test

import (
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestStartupTrendAndNewModels(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	start := func(id string, chars, tokens int) {
		agent := session.Subagent(id, "worker")
		agent.Instructions(strings.Repeat("規", chars))
		agent.Reply(etltest.Response{Write5m: tokens - 1000, Read: 1000})
		agent.Reply(etltest.Response{Read: 900_000})
	}
	start("a1", 100, 10_000)
	start("a2", 200, 11_000)
	start("a3", 900, 30_000)
	session.Subagent("a4", "fork", etltest.Fields{"isFork": true}).Reply(etltest.Response{Read: 500_000})
	h.At("2026-11-09 03:00:00") // a Monday
	start("a5", 400, 20_000)
	h.At("2026-11-10 03:00:00")
	h.Session("s2", etltest.Fields{"version": "2.0.1"}).Reply(etltest.Response{Model: "mystery", Input: 5000})
	db := schematest.Open(t, h)

	expect(t, db, "startup-trend", "day, runs, startup_tokens_min, startup_tokens_median, startup_tokens_max, instruction_chars_median",
		row{"2026-11-08", 3, 10_000, 11_000, 30_000, 200},
		row{"2026-11-09", 1, 20_000, 20_000, 20_000, 400},
		row{"2026-11-10", 1, 5000, 5000, 5000, nil})
	expect(t, db, "startup-trend --per week", "week, runs, startup_tokens_median", row{"2026-11-02", 3, 11_000}, row{"2026-11-09", 2, 12_500})
	expect(t, db, "startup-trend --per week --by agent-type --since 20261109", "agent_type, runs", row{"main", 1}, row{"worker", 1})
	expect(t, db, "startup-trend --by model --since 20261110", "model, note", row{"mystery", "not recorded"})

	expect(t, db, "new-models --since 20261109", "model, first_day, last_day, is_priced, requests",
		row{"mystery", "2026-11-10", "2026-11-10", false, 1},
		row{"claude-opus-5-5", "2026-11-08", "2026-11-09", true, 2})
}
