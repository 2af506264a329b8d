package queries_test

import (
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestCacheWritesHaveCauses(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	h.At("2026-11-08 23:00:00")
	main := inProject(h, "shop")
	main.Reply(etltest.Response{Write1h: 20_000})
	main.Reply(etltest.Response{Read: 20_000, Write1h: 5000})
	main.Reply(etltest.Response{Read: 25_000}) // writes nothing, so the lifetime is still an hour
	h.Wait(30 * time.Minute)
	main.Reply(etltest.Response{Read: 10_000, Write1h: 16_000}) // 15,000 again, though not expired
	h.Wait(61 * time.Minute)
	main.Reply(etltest.Response{Write1h: 26_500}) // 26,000 expired
	h.Wait(2 * time.Hour)
	main.Reply(etltest.Response{Write1h: 27_000, Model: "claude-haiku-4-5"}) // 26,500 for the switch, at $2
	main.Add("system", etltest.Fields{"subtype": "compact_boundary"})
	main.Reply(etltest.Response{Read: 10_000, Write1h: 3000})

	inProject(h, "odd").Reply(etltest.Response{Write5m: 9, Model: "llama"})
	db := schematest.Open(t, h)

	expect(t, db, "cache-writes --project shop", "cause, requests, cache_write_tokens, cost_usd, extra_usd",
		row{"model_switch", 1, 26_500, 0.053, 0.05035},
		row{"expired", 1, 26_000, 0.208, 0.2028},
		row{"startup", 1, 20_000, 0.16, nil},
		row{"prefix_change", 1, 15_000, 0.12, 0.117},
		row{"new", 1, 7000, 0.053, nil},
		row{"compaction", 1, 3000, 0.024, 0.0234})
	// The first request after midnight is no start-up, nor is Haiku's first.
	expect(t, db, "cache-writes --project shop --since 2026-11-09 --model opus", "cause, write_share",
		row{"expired", 260 / 295.}, row{"compaction", 30 / 295.}, row{"new", 5 / 295.})
	expect(t, db, "cache-writes --project odd", "cause, cost_usd, cost_share", row{"startup", nil, nil})
}

func TestCacheEconomics(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	main := h.Session("s1")
	main.Reply(etltest.Response{Write1h: 10_000}) // $0.08
	main.Reply(etltest.Response{Read: 296_000})   // $0.0592

	background := main.Subagent("b", "tester", etltest.Fields{"requestShape": "background"})
	background.Reply(etltest.Response{Write5m: 2000})
	h.Wait(5 * time.Minute)
	background.Reply(etltest.Response{Write5m: 7000, Read: 94_000})
	h.Wait(5*time.Minute + time.Second)
	background.Reply(etltest.Response{Write5m: 1000}) // in all $0.05 of writes and $0.0188 of reads

	main.Subagent("a", "scout").Reply(etltest.Response{Write5m: 8000, Output: 2000})                 // $0.04 + $0.04
	main.Subagent("f", "fork", etltest.Fields{"isFork": true}).Reply(etltest.Response{Read: 60_000}) // $0.012

	expect(t, schematest.Open(t, h), "cache-economics",
		"thread_kind, cost_share, write_cost_share, startup_write_share, idle_write_share, reads_per_write, lifetime_price_multiple",
		row{"main", 0.1392 / 0.3, 0.08 / 0.1392, 1, 0, 29.6, (8 + 29.6*0.2) / 4},
		row{"foreground", 0.08 / 0.3, 0.5, 1, 0, 0, 1.25},
		row{"background", 0.0688 / 0.3, 0.05 / 0.0688, 0.2, 0.1, 9.4, (5 + 9.4*0.2) / 4},
		row{"fork", 0.04, 0, nil, nil, nil, nil})
}

func TestCacheTTLReplaysGaps(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	main := inProject(h, "shop")
	main.Reply(etltest.Response{Write1h: 100_000})
	h.Wait(10 * time.Minute)
	main.Reply(etltest.Response{Read: 100_000, Write1h: 10_000})
	main.Reply(etltest.Response{Read: 110_000})

	run := main.Subagent("a1", "tester")
	run.Reply(etltest.Response{Write5m: 50_000})
	h.Wait(10 * time.Minute)
	run.Reply(etltest.Response{Write5m: 50_000})
	h.Wait(2 * time.Hour)
	run.Reply(etltest.Response{Write5m: 50_000})

	// The second run shows that the type shares 8,000 tokens, which an hour would keep for the third.
	scouts := inProject(h, "scouts")
	scouts.Subagent("b1", "scout").Reply(etltest.Response{Write5m: 10_000})
	scouts.Subagent("b2", "scout").Reply(etltest.Response{Read: 8000, Write5m: 2000})
	h.Wait(20 * time.Minute)
	scouts.Subagent("b3", "scout").Reply(etltest.Response{Write5m: 10_000})

	odd := inProject(h, "odd")
	odd.Reply(etltest.Response{Write1h: 1000})
	odd.Reply(etltest.Response{Write1h: 1000, Model: "llama"})
	db := schematest.Open(t, h)

	const columns = "ttl, pauses, cost_usd, cost_5m_usd, cost_1h_usd, best_ttl, saving_usd"
	expect(t, db, "cache-ttl --project shop", columns,
		row{"1h", 1, 0.88 + 0.042, 1.05 + 0.022, 0.922, "1h", 0}, // 5m writes 210,000 and reads 110,000
		row{"5m", 1, 0.75, 0.75, 0.8 + 0.01, "5m", 0})            // 1h writes 100,000 and reads 50,000
	expect(t, db, "cache-ttl --project scouts --by agent-type", "agent_type, cost_usd, cost_1h_usd",
		row{"scout", 0.11 + 0.0016, 0.112 + 0.0032})
	expect(t, db, "cache-ttl --project odd", columns, row{"1h", 0, 0.008, 0.005, 0.008, "5m", 0.003})
	expect(t, db, "what-if --ttl 5m --project shop --agent-type main", "what_if_usd", row{1.05 + 0.022})
}

func TestRepricedTakesTheTierOfTheOtherModel(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	h.Session("s1").Reply(etltest.Response{Write5m: 200_000})
	db := schematest.Open(t, h)
	for arguments, want := range map[string]any{
		"null, null": 1, "null, '1h'": 1.6, "'claude-haiku-5-5', null": 0.125, "'claude-haiku-5-5', '1h'": 0.2, "'llama', null": nil,
	} {
		schematest.Expect(t, db, "select model, cost_usd, what_if_usd from repriced('requests', "+arguments+")", row{"claude-opus-5-5", 1, want})
	}
}
