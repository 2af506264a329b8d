package queries_test

import (
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema/schematest"
)

// selecting sets the filters of a command line, for the SQL that follows.
func selecting(t *testing.T, db *duck.DB, flags string) {
	t.Helper()
	c, err := bind(strings.Fields("daily " + flags)...)
	if err == nil {
		err = db.Use(t.Context(), c.Settings)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestDaysAreThoseOfTheTimeZone(t *testing.T) {
	t.Parallel()
	// Each gives the first and last second of 1 November 2020, in UTC. Rules for the past do not change.
	days := []struct{ zone, first, last string }{
		{"UTC", "2020-11-01 00:00:00", "2020-11-01 23:59:59"},
		{"Asia/Tokyo", "2020-10-31 15:00:00", "2020-11-01 14:59:59"},
		{"Asia/Kathmandu", "2020-10-31 18:15:00", "2020-11-01 18:14:59"},
		{"Pacific/Kiritimati", "2020-10-31 10:00:00", "2020-11-01 09:59:59"},
		{"America/New_York", "2020-11-01 04:00:00", "2020-11-02 04:59:59"}, // 25 hours: summer time ends
		{"America/Havana", "2020-11-01 04:00:00", "2020-11-02 04:59:59"},   // likewise, with midnight twice
	}
	h := etltest.NewHistory(t)
	for _, day := range days {
		session := h.Session(strings.ReplaceAll(day.zone, "/", "-"))
		h.At(day.first)
		h.Wait(0) // a second back
		session.Reply(costing(1))
		session.Reply(costing(2))
		h.At(day.last)
		session.Reply(costing(4))
		session.Reply(costing(8))
	}
	db := schematest.Open(t, h)

	for _, day := range days {
		daily := "daily --tz " + day.zone + " --session " + strings.ReplaceAll(day.zone, "/", "-")
		expect(t, db, daily, "day, cost_usd", row{"2020-10-31", 1}, row{"2020-11-01", 6}, row{"2020-11-02", 8})
		expect(t, db, daily+" --since 2020-11-01 --until 2020-11-01", "day, cost_usd", row{"2020-11-01", 6})
	}
}

func TestFilters(t *testing.T) {
	t.Parallel()
	// Costs are powers of two, so a sum says which requests were selected.
	h := etltest.NewHistory(t)
	h.At("2026-11-08 23:00:00")
	night := h.Session("ab-night")
	night.Prompt("Work all night")
	first := night.Reply(costing(1))
	h.At("2026-11-09 01:00:00")
	night.Call(costing(2), "Bash", nil)
	night.Subagent("a1", "Explore").Reply(etltest.Response{Model: "claude-sonnet-5-5", Output: 400_000})
	fork := h.Session("cd-fork")
	fork.Copy(first)
	fork.Prompt("Try again")
	fork.Reply(etltest.Response{Model: "claude-sonnet-5", Output: 800_000}, etltest.Fields{"gitBranch": "vat"})
	windows := h.Session("ac-windows", etltest.Fields{"cwd": `C:\Users\dev\100%_ブログ`})
	windows.Reply(costing(16))
	warmup := windows.Subagent("a2", "Plan")
	warmup.Prompt("Warmup")
	warmup.Reply(costing(32))
	db := schematest.Open(t, h)

	for flags, want := range map[string]any{
		"":                                            63,
		"--since 20261109":                            62,
		"--until 20261108":                            1,
		"--since 20261109 --whole-sessions":           56,
		"--until 20261108 --whole-sessions":           7,
		"--project SHOP":                              15,
		"--project /home/dev/shop/":                   15,
		"--project users/dev":                         48,
		`--project dev\100%_`:                         48,
		"--project フ\u3099ロク\u3099":                   48, // as macOS spells file names
		"--project s_op":                              nil,
		"--session a":                                 55,
		"--session AB --session cd":                   15,
		"--session ab,cd":                             15,
		"--session night":                             nil,
		"--model sonnet":                              12,
		"--model claude-sonnet":                       12,
		"--model sonnet-5.5":                          4,
		"--model claude-sonnet-5":                     8,
		"--model us.anthropic.claude-sonnet-5-5-v1:0": 4,
		"--agent-type main":                           27,
		"--agent-type explore":                        4,
		"--agent-type subagents":                      36,
		"--branch vat":                                8,
		"--branch va":                                 nil,
		"--with-subagents":                            7,
		"--with-subagents --agent-type main":          3,
		"--machine Desk":                              63,
		"--machine laptop":                            nil,
	} {
		t.Run(flags, func(t *testing.T) {
			selecting(t, db, flags)
			schematest.Expect(t, db, "select sum(cost_usd) from selected_requests()", row{want})
		})
	}

	t.Run("what began before the period gains no start-up", func(t *testing.T) {
		selecting(t, db, "--since 20261109 --session ab")
		schematest.Expect(t, db, "select request_index from selected_requests() where agent_id is null", row{2})
		schematest.Expect(t, db, "select agent_type from selected_threads()", row{"Explore"})
		schematest.Expect(t, db, "select tool_name from selected_tool_calls()", row{"Bash"})
		schematest.Expect(t, db, "select cost_usd from selected_sessions()", row{7})
		schematest.Expect(t, db, "from selected_turns()")
	})
	t.Run("a filter on requests reaches their threads", func(t *testing.T) {
		selecting(t, db, "--branch vat")
		schematest.Expect(t, db, "select session_id from selected_threads()", row{"cd-fork"})
		schematest.Expect(t, db, "select count(*) from matching_threads()", row{1})
	})
	t.Run("what began in the period is whole", func(t *testing.T) {
		selecting(t, db, "--until 20261108")
		schematest.Expect(t, db, "select session_id, cost_usd from selected_threads()", row{"ab-night", 3})
		schematest.Expect(t, db, "select cost_usd from selected_turns()", row{7})
	})
}

func TestASessionThatWentOnElsewhereIsOfBothMachines(t *testing.T) {
	inFullRun(t)
	h, a := etltest.NewHistory(t), archive.At(t.TempDir())
	session := h.Session("a")
	session.Call(etltest.Response{Write5m: 1000}, "Read", nil)
	schematest.Snapshot(t, a, etl.Options{Sources: h.Sources(), Machine: "desk"})
	h.Wait(time.Hour)
	session.Call(etltest.Response{Write5m: 1100}, "Bash", nil)
	db := schematest.OpenArchive(t, schematest.Snapshot(t, a, etl.Options{Sources: h.Sources(), Machine: "laptop"}))

	expect(t, db, "tools --machine desk", "tool_name", row{"Read"})
	expect(t, db, "tools --machine laptop", "tool_name", row{"Bash"})
	expect(t, db, "context-growth --machine laptop", "requests added_tokens_mean", row{1, 100})
	expect(t, db, "new-models --machine laptop", "first_day", row{"2026-11-08"})
	schematest.Expect(t, db, "select cause from selected_cache_writes()", row{"expired"})
}
