package queries_test

import (
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestCompareAndThreadsRollInSubagentsAndTeammates(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	solo := h.Session("solo-1")
	solo.Prompt("Do it")
	h.Wait(2 * time.Minute)
	solo.Reply(etltest.Response{Read: 5_000_000, Output: 50_000}) // $1 each
	h.Session("solo-2").Reply(costing(3))
	h.Session("solo-3").Reply(costing(10))
	h.Session("guest").Reply(etltest.Response{Model: "mystery", Output: 1})

	h.At("2026-11-08 10:00:00")
	team := etltest.Fields{"teamName": "crew"}
	lead := h.Session("lead", team)
	lead.Prompt("Do it together")
	lead.Reply(costing(1))
	planner := lead.Subagent("a9", "planner")
	planner.Reply(costing(2))
	mate := h.Session("mate", team)
	mate.Reply(etltest.Response{Read: 15_000_000}) // $3
	planner.Subagent("a1", "scout").Reply(costing(1))
	mate.Subagent("a2", "tester").Reply(costing(4))
	h.At("2026-11-08 10:05:00")
	lead.Reply(costing(1))
	db := schematest.Open(t, h)

	expect(t, db, "compare --session solo-1 --session LE", "label, threads, requests, output_tokens, minutes, cost_usd, cost_ratio, cache_read_ratio, output_ratio, input_ratio",
		row{"solo-1", 1, 1, 50_000, 2, 2, 1, 1, 1, nil},
		row{"lead", 5, 6, 450_000, 5, 12, 6, 3, 9, nil})
	expect(t, db, "compare --session mate,guest,solo-1", "session_id, cost_usd, cost_ratio", row{"mate", 7, 1}, row{"guest", nil, nil}, row{"solo-1", 2, 2.0 / 7})
	expect(t, db, "compare --session guest --session lead", "cost_ratio", row{nil}, row{nil})
	expect(t, db, "compare --session lead --agent-type main", "cost_usd", row{5})
	expect(t, db, "compare --group solo=solo-1,solo-2 --group crew=lead --group solo=solo-3,solo-1", "label, trials, cost_usd, cost_min_usd, cost_max_usd, cost_ratio",
		row{"solo", 3, 3, 2, 10, 1}, row{"crew", 1, 12, 12, 12, 4})
	expect(t, db, "compare --session lead --since 20270101", "cost_usd")
	expectRefusal(t, db, "compare", "--session ID")
	expectRefusal(t, db, "compare --session solo", "3 session ids begin with solo")
	expectRefusal(t, db, "compare --session lead --session x", "no session id begins with x")
	expectRefusal(t, db, "compare --group lead", "LABEL=ID")

	tree := []row{
		{"main", "lead", 2, 2, 12},
		{"├ planner", "a9", 1, 2, 3},
		{"│ └ scout", "a1", 1, 1, nil},
		{"└ teammate", "mate", 1, 3, 7},
		{"  └ tester", "a2", 1, 4, nil},
	}
	expect(t, db, "threads --session lead", "thread, id, requests, cost_usd, branch_usd", tree...)
	expect(t, db, "threads", "thread, id, requests, cost_usd, branch_usd", tree...)
	expect(t, db, "threads --session lead --agent-type scout", "id, cost_usd", row{"lead", nil}, row{"a9", nil}, row{"a1", 1})
	expectRefusal(t, db, "threads --session x", "no session id begins with x")
}

func TestTimelineFollowsOneThread(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	h.At("2026-11-08 23:58:00")
	session := h.Session("s1")
	session.Call(etltest.Response{Write5m: 20_000}, "Read", nil)
	session.Reply(etltest.Response{Write5m: 4000, Read: 20_000})
	session.Subagent("a1", "scout").Reply(costing(1))
	scout := session.Subagent("a12", "scout")
	scout.Reply(costing(2))
	scout.Reply(etltest.Response{Model: "mystery", Output: 1})
	h.Wait(10 * time.Minute)
	session.Reply(etltest.Response{Write5m: 26_000})
	db := schematest.Open(t, h)

	expect(t, db, "timeline --session s1", "request_index, context_tokens, cache_read_tokens, cache_write_tokens, cause, tools, cost_usd, running_usd",
		row{1, 20_000, 0, 20_000, "startup", "[Read]", 0.1, 0.1},
		row{2, 24_000, 20_000, 4000, "new", nil, 0.024, 0.124},
		row{3, 26_000, 0, 26_000, "expired", nil, 0.13, 0.254})
	expect(t, db, "timeline --since 20261109", "request_index, cause, running_usd", row{3, "expired", 0.13})
	expect(t, db, "timeline --agent a1", "agent_id, running_usd", row{"a1", 1})
	expect(t, db, "timeline --session s1 --agent agent-A12", "running_usd", row{2}, row{nil})
	expectRefusal(t, db, "timeline --agent a", "2 threads fit")
	expectRefusal(t, db, "timeline --agent b", "no subagent id begins with b")
	expectRefusal(t, db, "timeline --session x", "no session id begins with x")
}
