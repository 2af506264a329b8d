package queries_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestBreakEven(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	main := inProject(h, "shop")
	haiku := etltest.Response{Write5m: 10_000, Model: "claude-haiku-4-5"}
	handOver(main, haiku, "a1", "scout", 3, func(run *etltest.Thread) { run.Reply(haiku) })
	for range 5 {
		main.Reply(haiku)
	}
	db := schematest.Open(t, h)

	// With no request to go by, the newest Opus: 5 / (3 + 0.2 n) and 5 / (0.2 n).
	const opus = "claude-opus-5-6"
	expect(t, db, "break-even --project none", "model, main_ttl, later_requests, startup_multiple, break_even_tokens",
		row{opus, "1h", 0, 5 / 3., nil}, row{opus, "1h", 20, 5 / 7., nil}, row{opus, "1h", 50, 5 / 13., nil},
		row{opus, "5m", 0, nil, nil}, row{opus, "5m", 20, 1.25, nil}, row{opus, "5m", 50, 0.5, nil})
	// The most used is Haiku: 1.25 / (0.75 + 0.1 n) and 1.25 / (0.1 n), of 10,000 tokens.
	expect(t, db, "break-even", "later_requests, break_even_tokens, note",
		row{0, 12_500 / 0.75, nil}, row{5, 10_000, "your median"}, row{20, 12_500 / 2.75, nil}, row{50, 12_500 / 5.75, nil},
		row{0, nil, "never pays"}, row{5, 25_000, "your median"}, row{20, 6250, nil}, row{50, 2500, nil})

	for typed, want := range map[string]string{
		"claude-opus-5": "claude-opus-5", "sonnet": "claude-sonnet-5-6", "Opus-4.1": "claude-opus-4-1", "claude-haiku-4-5-20251001": "claude-haiku-4-5",
	} {
		if got := ask(t, db, "break-even --model "+typed, "model")[0][0]; got != want {
			t.Errorf("--model %s took the prices of %v, want %s", typed, got, want)
		}
	}
	expectRefusal(t, db, "break-even --model llama", "no price for llama")
}

func TestDelegations(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	main := inProject(h, "shop")
	useFile(main, etltest.Response{Write1h: 2000}, "Read", "/a.go")
	handOver(main, etltest.Response{Read: 97_000, Write1h: 2000, Output: 1000}, "a1", "scout", 3000, func(run *etltest.Thread) {
		useFile(run, etltest.Response{Write5m: 10_000}, "Read", "/a.go")               // $0.05
		useFile(run, etltest.Response{Read: 10_000, Write5m: 5000}, "Read", "/new.go") // $0.027
		run.Reply(etltest.Response{Read: 15_000, Write5m: 5000, Output: 1000})         // $0.048
	})
	useFile(main, etltest.Response{Read: 99_000, Write1h: 2000}, "Read", "/new.go")
	main.Reply(etltest.Response{Read: 101_000, Write1h: 2000})
	main.Add("system", etltest.Fields{"subtype": "compact_boundary"})
	main.Reply(etltest.Response{Write1h: 2000})
	main.Subagent("f", "fork", etltest.Fields{"isFork": true}).Reply(etltest.Response{Read: 2000})

	slow := inProject(h, "slow")
	handOver(slow, etltest.Response{Write5m: 100_000}, "a2", "tester", 30_000, func(run *etltest.Thread) {
		run.Reply(etltest.Response{Write5m: 10_000}) // $0.05
		for range 2 {
			h.Wait(4 * time.Minute)
			run.Reply(etltest.Response{Read: 10_000}) // $0.002
		}
	})
	slow.Reply(etltest.Response{Write5m: 100_000})

	orphan := inProject(h, "orphan").Subagent("a3", "Explore")
	orphan.Reply(etltest.Response{Write5m: 100_000, Model: "claude-haiku-5-5"})
	orphan.Reply(etltest.Response{Read: 100_000, Write5m: 1, Model: "claude-haiku-5-5"})
	db := schematest.Open(t, h)

	expect(t, db, "delegations",
		"agent_id, new_tokens, round_trips, report_tokens, new_to_report_ratio, tool_calls, files_read, files_reread, long_tier_requests",
		row{"a2", 10_000, 3, 10_000, 1, 0, 0, 0, 0},
		row{"a1", 20_000, 3, 1000, 20, 2, 2, 1, 0},
		row{"a3", 100_001, 2, nil, nil, 0, 0, 0, 1})
	expect(t, db, "delegations --limit 1", "agent_id", row{"a2"})
	expectRefusal(t, db, "delegations --limit -1", "negative")

	// On main's 100,000 tokens it reads 305,000 ($0.061), writes 10,000 for an hour ($0.08) and
	// outputs $0.02. Two requests before the compaction read the 10,000 again ($0.004).
	const estimate = "later_requests, cost_usd, inline_usd, wait_usd, saving_usd"
	expect(t, db, "delegations --agent-type scout", estimate+", main_request_equivalents", row{2, 0.125, 0.165, 0, 0.04, 10})
	// Three reads of $0.02 would have kept main's cache, which cost $0.48 more to write again than to read.
	expect(t, db, "delegations --project slow", estimate, row{1, 0.054, 0.06, 0.48, -0.474})
	expect(t, db, "delegations --project orphan", "inline_usd, saving_usd", row{nil, nil})
}

func TestDelegationOverhead(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	answerAfter := func(thread *etltest.Thread, seconds time.Duration, r etltest.Response) {
		thread.Prompt("Go.")
		h.Wait(seconds * time.Second)
		thread.Reply(r)
	}
	main, usual := inProject(h, "shop"), etltest.Response{Input: 100, Write1h: 900, Read: 120_000}
	for i, trips := range []int{2, 3, 9} {
		answerAfter(main, 4, usual)
		answerAfter(main, 4, usual)
		handOver(main, usual, fmt.Sprint("a", i), []string{"scout", "scout", "worker"}[i], 1500*(i+1), func(run *etltest.Thread) {
			answerAfter(run, 6, etltest.Response{Write5m: 4000, Read: 10_000})
			for range trips - 1 {
				answerAfter(run, 2, etltest.Response{Write5m: 2000, Read: 30_000})
			}
		})
	}
	answerAfter(main.Subagent("f", "fork", etltest.Fields{"isFork": true}), 1, usual)
	inProject(h, "orphan").Subagent("b", "scout").Reply(usual)
	db := schematest.Open(t, h)

	expect(t, db, "delegation-overhead --project shop",
		"delegations, round_trips, main_request_equivalents, round_trip_ratio, first_request_ratio, report_tokens, new_to_report_ratio",
		row{3, 3, 8, 2, 4, 1000, 8})
	expect(t, db, "delegation-overhead --project shop", "round_trip_read_ratio, first_read_ratio, round_trip_time_ratio, first_time_ratio",
		row{0.25, 1 / 12., 0.5, 1.5})
	expect(t, db, "delegation-overhead --project shop --by agent-type", "agent_type, delegations, main_request_equivalents",
		row{"scout", 2, 7}, row{"worker", 1, 20})
	expect(t, db, "delegation-overhead --agent-type worker", "main_request_equivalents", row{20})
	expect(t, db, "delegation-overhead --project orphan", "main_request_equivalents, note", row{nil, "no main request to compare with"})
}
