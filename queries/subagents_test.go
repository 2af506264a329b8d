package queries_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

// Unless a response names another model, a million tokens cost $4 as input, $5
// and $8 as writes, $0.20 as reads and $20 as output.

func inProject(h *etltest.History, name string) *etltest.Thread {
	return h.Session(name, etltest.Fields{"cwd": "/" + name})
}

func TestCostBySideAndAgent(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	main := inProject(h, "shop")
	main.Reply(etltest.Response{Write1h: 25_000})                // $0.20
	main.Reply(etltest.Response{Read: 1_000_000, Output: 10000}) // $0.20 + $0.20
	for i, startup := range []int{10_000, 12_000, 38_000} {      // $0.05 + $0.06 + $0.19
		run := main.Subagent(fmt.Sprint("v", i), "verifier")
		run.Reply(etltest.Response{Write5m: startup}, etltest.Fields{"effort": "high"})
		run.Reply(etltest.Response{Read: 100_000}, etltest.Fields{"effort": "high"}) // $0.02
	}
	h.At("2026-11-08 23:59:59")
	fork := main.Subagent("f", "scout", etltest.Fields{"isFork": true})
	fork.Reply(etltest.Response{Read: 40_000, Write5m: 10_000, Model: "claude-haiku-4-5"}) // $0.004 + $0.0125
	fork.Reply(etltest.Response{Output: 1175})                                             // $0.0235, on the next day

	h.At("2026-11-01 10:00:00")
	odd := inProject(h, "odd")
	odd.Reply(etltest.Response{Output: 5000})
	odd.Subagent("u", "local").Reply(etltest.Response{Input: 700, Model: "llama"})
	db := schematest.Open(t, h)

	expect(t, db, "main-vs-subagents --project shop",
		"side, runs, requests, total_input_tokens, cached_share, output_tokens, mean_context_tokens, cost_usd, cost_share",
		row{"main", 1, 2, 1_025_000, 1000 / 1025., 10_000, 512_500, 0.6, 0.6},
		row{"subagents", 4, 8, 410_000, 340 / 410., 1175, 410_000 / 8., 0.4, 0.4})
	expect(t, db, "main-vs-subagents --project shop",
		"cache_write_usd, cache_read_cost_share, startup_input_share, startup_cost_share, startup_total_cost_share",
		row{0.2, 1 / 3., 25 / 1025., 1 / 3., 0.2},
		row{0.3125, 0.064 / 0.4, 110 / 410., 0.3165 / 0.4, 0.3165})

	expect(t, db, "agent-costs --project shop",
		"agent_type, runs, forks, cost_usd, cost_share, subagent_cost_share, usd_per_run, requests_per_run",
		row{"main", 1, 0, 0.6, 0.6, nil, 0.6, 2},
		row{"verifier", 3, 0, 0.36, 0.36, 0.9, 0.12, 2},
		row{"scout", 1, 1, 0.04, 0.04, 0.1, 0.04, 2})
	expect(t, db, "agent-costs --project shop",
		"startup_tokens_median, startup_cached_tokens_median, total_input_tokens_median, startup_input_share, startup_cost_share",
		row{25_000, 0, 1_025_000, 25 / 1025., 1 / 3.},
		row{12_000, 0, 112_000, 60 / 360., 0.3 / 0.36},
		row{50_000, 40_000, 50_000, 1, 0.0165 / 0.04})
	expect(t, db, "agent-costs --agent-type scout --by model", "model, cost_usd, startup_tokens_median",
		row{"claude-opus-5-5", 0.0235, nil}, row{"claude-haiku-4-5", 0.0165, 50_000})
	expect(t, db, "agent-costs --agent-type verifier --by effort", "effort, runs", row{"high", 3})

	// A run that began the day before gains no start-up.
	expect(t, db, "agent-costs --since 2026-11-09", "agent_type, runs, startup_tokens_median", row{"scout", 1, nil})
	expect(t, db, "main-vs-subagents --since 2026-11-09", "side, startup_cost_share", row{"subagents", 0})

	// Main is not all of the cost just because the subagent has no price.
	expect(t, db, "main-vs-subagents --project odd", "cost_usd, cost_share", row{0.1, 1}, row{nil, nil})
	expect(t, db, "agent-costs --project odd", "cost_share, usd_per_run", row{1, 0.1}, row{nil, nil})
}

func TestCountingMethods(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	main, id := h.Session("s1"), h.NewID("msg_")
	var lines []etltest.Fields
	for _, output := range []int{10, 490, 1000} {
		lines = append(lines, main.Reply(etltest.Response{ID: id, Write1h: 10_000, Read: 100_000, Output: output}))
	}
	main.Reply(etltest.Response{Input: 5000, Output: 500})
	h.Session("s2").Copy(lines...)

	// The first response costs $0.10 a line before output, and the second $0.03.
	expect(t, schematest.Open(t, h), "counting-methods",
		"method, requests, cache_write_tokens, cache_read_tokens, output_tokens, cost_usd, output_ratio, cost_ratio",
		row{"cclake", 2, 10_000, 100_000, 1500, 0.15, 1, 1},
		row{"summed lines", 4, 30_000, 300_000, 2000, 0.36, 4 / 3., 2.4},
		row{"first line", 2, 10_000, 100_000, 510, 0.1302, 0.34, 0.868})
}

func TestReconcile(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	dime := etltest.Response{Output: 5000}
	state := func(thread *etltest.Thread, usd float64) {
		h.Append(thread.Path, etltest.Fields{"type": "cost-state", "sessionId": thread.Common["sessionId"], "totalCostUSD": usd})
	}

	origin := h.Session("origin")
	history := []etltest.Fields{origin.Prompt("Go."), origin.Reply(dime)}
	origin.Subagent("a", "worker").Reply(dime)
	state(origin, 0.2)

	fork := h.Session("fork")
	h.Wait(time.Minute)
	for _, line := range history {
		fork.Copy(line.With(etltest.Fields{"requestSessionId": "origin"}))
	}
	fork.Prompt("Another way.")
	fork.Reply(dime)
	state(fork, 0.3)

	origin.Prompt("Compact, and go on.")
	origin.Reply(dime)
	state(origin, 0.35)
	origin.Prompt("Still open.")
	origin.Reply(dime)

	crashed := h.Session("crashed")
	crashed.Reply(dime)
	crashed.Reply(dime)
	state(crashed, 0.1)

	killed := h.Session("killed")
	killed.Prompt("Go.")
	state(killed, 0.02)

	local := h.Session("local")
	local.Reply(etltest.Response{Output: 5, Model: "llama"})
	state(local, 0.5)
	h.Session("old").Reply(dime)

	expect(t, schematest.Open(t, h), "reconcile", "session_id, cost_usd, client_usd, gap_usd, inherited_usd, later_usd, finding",
		row{"crashed", 0.2, 0.1, -0.1, nil, 0, "client has less"},
		row{"origin", 0.3, 0.35, 0.05, nil, 0.1, "client has more"},
		row{"killed", 0, 0.02, 0.02, nil, nil, "client has more"},
		row{"fork", 0.1, 0.1, 0, 0.2, 0, "agrees"},
		row{"local", nil, 0.5, nil, nil, 0, "no price"})
}

func TestABranchStartsTheClientsTotalAgain(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	origin := h.Session("origin")
	history := origin.Reply(costing(3)).With(etltest.Fields{"requestSessionId": "origin"})
	origin.CostState(costing(3), 3, etltest.Fields{"startTime": 1794100000000})
	for _, fork := range []struct {
		id        string
		total     float64
		startTime int64
	}{{"branch", 1, 1794100009000}, {"fork", 4, 1794100000000}} {
		session := h.Session(fork.id)
		session.Copy(history)
		session.Reply(costing(1))
		session.CostState(costing(fork.total), fork.total, etltest.Fields{"startTime": fork.startTime})
	}
	expect(t, schematest.Open(t, h), "reconcile", "session_id, client_usd, inherited_usd, finding",
		row{"origin", 3, nil, "agrees"}, row{"branch", 1, 0, "agrees"}, row{"fork", 1, 3, "agrees"})
}

// handOver plays a foreground run, in which work makes the subagent's requests.
func handOver(parent *etltest.Thread, call etltest.Response, id, agentType string, reportBytes int, work func(*etltest.Thread)) {
	callID := parent.Call(call, "Agent", etltest.Fields{"description": "Task " + id})
	work(parent.Subagent(id, agentType, etltest.Fields{"toolUseId": callID}))
	parent.Result(callID, strings.Repeat("x", reportBytes))
}

func useFile(thread *etltest.Thread, r etltest.Response, tool, path string) {
	thread.Result(thread.Call(r, tool, etltest.Fields{"file_path": path}), "ok")
}

func TestTriage(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	small := etltest.Response{Read: 10_000} // $0.002
	begin := func(name string) *etltest.Thread {
		main := inProject(h, name)
		main.Prompt("Go.")
		useFile(main, small, "Read", "/a.go")
		return main
	}

	// $0.20 of start-up and $0.008 after it. In main, two reads of $0.002.
	handOver(begin("fold"), small, "a1", "fixer", 3, func(run *etltest.Thread) {
		useFile(run, etltest.Response{Write5m: 40_000}, "Read", "/a.go")
		useFile(run, etltest.Response{Read: 40_000}, "Edit", "/a.go")
	})
	// The same without the edit, which Sonnet does for $0.10 and $0.004.
	handOver(begin("review"), small, "a2", "reviewer", 3, func(run *etltest.Thread) {
		useFile(run, etltest.Response{Write5m: 40_000}, "Read", "/a.go")
		run.Reply(etltest.Response{Read: 40_000})
	})
	// Three runs at once, each $0.05 of start-up and $0.01 of output.
	main := begin("batch")
	var runs []*etltest.Thread
	for _, id := range []string{"b1", "b2", "b3"} {
		runs = append(runs, main.Subagent(id, "checker"))
		runs[len(runs)-1].Reply(etltest.Response{Write5m: 10_000, Output: 500})
	}
	for _, run := range runs {
		useFile(run, etltest.Response{}, "Write", "/b.go")
	}
	// $0.0125 on Haiku. In main, a read of $0.024.
	handOver(begin("keep"), etltest.Response{Read: 120_000}, "a3", "Explore", 3, func(run *etltest.Thread) {
		run.Reply(etltest.Response{Write5m: 10_000, Model: "claude-haiku-4-5"})
	})
	handOver(begin("odd"), small, "a4", "local", 3, func(run *etltest.Thread) { run.Reply(etltest.Response{Input: 9, Model: "llama"}) })
	db := schematest.Open(t, h)

	expect(t, db, "triage", "agent_type, runs, cost_usd, verdict, saving_usd, reason",
		row{"fixer", 1, 0.208, "fold", 0.204, "rarely used, start-up heavy, rereads files, parent's model"},
		row{"reviewer", 1, 0.208, "cheaper model", 0.104, "try claude-sonnet-5-6"},
		row{"checker", 3, 0.18, "batch", 0.1, "start-up is 100% of cost, 67% of runs repeat"},
		row{"Explore", 1, 0.0125, "keep", nil, "dearer in main"},
		row{"local", 1, nil, "no price", nil, "see `cclake prices`"})
	expectLever(t, db, "", "fold", "subject saving_usd", row{"fixer", 0.204})
	expect(t, db, "triage --agent-type checker", "parallel_share, writing_share, same_model_share, reread_share", row{1, 1, 1, nil})
	expect(t, db, "triage --agent-type reviewer", "parallel_share, writing_share, reread_share", row{0, 0, 1})
}
