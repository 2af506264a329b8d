package queries_test

import (
	"math"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema/schematest"
)

func TestEverydayReports(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	h.At("2026-10-31 22:30:00") // a Saturday
	shop := h.Session("s1")
	shop.Add("custom-title", etltest.Fields{"customTitle": "Fix the cart"})
	shop.Reply(etltest.Response{Input: 250_000, Write5m: 200_000, Write1h: 125_000, Read: 5_000_000, Output: 50_000}) // $1 of each
	h.At("2026-11-01 02:59:00")
	shop.Subagent("a1", "scout").Reply(etltest.Response{Model: "claude-haiku-4-5-20251001", Output: 200_000}) // $1
	warmup := shop.Subagent("a2", "scout")
	warmup.Prompt("Warmup")
	warmup.Reply(etltest.Response{})
	h.At("2026-11-01 03:00:00")
	shop.Reply(costing(2), etltest.Fields{"gitBranch": "cart"})
	h.At("2026-11-02 09:10:00")
	blog := h.Session("s2", etltest.Fields{"cwd": "/home/dev/blog"})
	blog.Reply(costing(4))
	blog.Reply(etltest.Response{Model: "mystery", Output: 7})
	db := schematest.Open(t, h)

	expect(t, db, "daily", "day, requests, unpriced_requests, cost_usd",
		row{"2026-10-31", 1, 0, 5}, row{"2026-11-01", 3, 0, 3}, row{"2026-11-02", 2, 1, 4})
	expect(t, db, "daily --until 20261031", "input_tokens, cache_write_tokens, cache_read_tokens, output_tokens, total_tokens, models",
		row{250_000, 325_000, 5_000_000, 50_000, 5_625_000, "[claude-opus-5-5]"})
	expect(t, db, "daily --breakdown --since 20261102", "model, cost_usd", row{"claude-opus-5-5", 4}, row{"mystery", nil})
	expect(t, db, "weekly", "week, cost_usd", row{"2026-10-26", 8}, row{"2026-11-02", 4})
	expect(t, db, "weekly --start-of-week sunday", "week, cost_usd", row{"2026-10-25", 5}, row{"2026-11-01", 7})
	expect(t, db, "weekly --start-of-week saturday", "week, cost_usd", row{"2026-10-31", 12})
	expect(t, db, "monthly", "month, cost_usd", row{"2026-10", 5}, row{"2026-11", 7})
	expect(t, db, "monthly --tz Asia/Tokyo", "month, cost_usd", row{"2026-11", 12})
	expect(t, db, "projects", "project, cost_usd", row{"/home/dev/shop", 8}, row{"/home/dev/blog", 4})
	expect(t, db, "branches --project shop", "branch, cost_usd", row{"main", 6}, row{"cart", 2})
	expect(t, db, "models", "model, cost_usd, cost_share",
		row{"claude-opus-5-5", 11, 11.0 / 12}, row{"claude-haiku-4-5", 1, 1.0 / 12}, row{"mystery", nil, nil})
	expect(t, db, "models --project shop", "cost_share", row{7.0 / 8}, row{1.0 / 8})
	expect(t, db, "sessions", "session_id, title, minutes, subagent_runs, subagent_share, cost_usd",
		row{"s1", "Fix the cart", 270, 1, 1.0 / 8, 8}, row{"s2", nil, 0, 0, 0, 4})

	expect(t, db, "cost --by branch,month", "month, branch, cost_usd, usd_per_request",
		row{"2026-10", "main", 5, 5}, row{"2026-11", "main", 5, 5.0 / 3}, row{"2026-11", "cart", 2, 2})
	expect(t, db, "cost --by agent-type --by version --until 20261031", "agent_type, version, cache_hit_share", row{"main", "2.1.328", 5 / 5.575})

	// November had $7 in two days, and has 28 more. The plan costs $1 a day.
	expect(t, db, "period --since 20261101 --until 20261102 --plan-usd 30", "cost_usd previous_usd change_share projected_usd plan_multiple",
		row{7, 5, 0.4, 7 + 28*3.5, 3.5})
	expect(t, db, "period --plan-usd 30", "first_day last_day previous_usd plan_period_usd", row{"2026-10-04", "2026-11-02", nil, 3})

	expect(t, db, "daily --sort cost", "cost_usd", row{5}, row{4}, row{3})
	expect(t, db, "daily --sort req:asc --limit 2", "requests", row{1}, row{2})
	expect(t, db, "daily --sort input", "day", row{"2026-10-31"}, row{"2026-11-01"}, row{"2026-11-02"}) // ties keep their order
	expect(t, db, "models --sort cost:asc", "cost_usd", row{1}, row{11}, row{nil})
	expect(t, db, "projects --limit 1", "cost_usd", row{8})
	expect(t, db, "cost --sort per-request --limit 1", "project", row{"/home/dev/blog"})
	expectRefusal(t, db, "daily --sort price", "there are day, model")
	expectRefusal(t, db, "daily --limit -1", "cannot be negative")
	expect(t, db, "what-if --to haiku-4.5 --project blog", "to_model", row{"claude-haiku-4-5"})

	// The first window runs from 22:00 to 03:00, whatever is selected.
	expect(t, db, "blocks", "started_at, cost_usd, projected_usd",
		row{utc("2026-10-31 22:00"), 6, nil}, row{utc("2026-11-01 03:00"), 2, nil}, row{utc("2026-11-02 09:00"), 4, nil})
	expect(t, db, "blocks --agent-type scout", "started_at, cost_usd", row{utc("2026-10-31 22:00"), 1})

	for flags, want := range map[string]row{
		"":                                    {6, 12},
		" --breakdown":                        {6, 12},
		" --since 20261101 --tz Asia/Kolkata": {6, 12},
		" --since 20261101":                   {5, 7},
		" --model opus --project shop":        {3, 7},
	} {
		expectTotals(t, db, flags, want)
	}
}

// expectTotals checks the sum of requests and of cost in each everyday report.
func expectTotals(t *testing.T, db *duck.DB, flags string, want row) {
	t.Helper()
	for _, report := range []string{"daily", "weekly", "monthly", "sessions", "blocks", "projects", "models", "branches"} {
		var requests int64
		var cost float64
		for _, r := range ask(t, db, report+flags, "requests, cost_usd") {
			usd, _ := r[1].(float64)
			requests, cost = requests+r[0].(int64), cost+usd
		}
		if !schematest.Matches([][]any{{requests, cost}}, []row{want}) {
			t.Errorf("%s%s adds up to %d requests and $%v, want %v", report, flags, requests, cost, want)
		}
	}
}

func TestARequestWithoutATimeIsInEveryReport(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	session.Reply(costing(1), etltest.Fields{"timestamp": nil})
	session.Reply(costing(2))
	h.Session("s2", etltest.Fields{"cwd": nil, "gitBranch": nil}).Reply(costing(4), etltest.Fields{"timestamp": nil})
	db := schematest.Open(t, h)
	expectTotals(t, db, "", row{3, 7})
}

func TestTheActiveBlockIsProjectedToItsEnd(t *testing.T) {
	inFullRun(t)
	began := time.Now().UTC().Add(-2 * time.Hour)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	for _, at := range []time.Time{began.Add(-24 * time.Hour), began, began.Add(time.Hour)} {
		h.At(at.Format(time.DateTime))
		session.Reply(costing(3))
	}
	rows := ask(t, schematest.Open(t, h), "blocks --active", "cost_usd, burn_usd_per_hour, projected_usd")
	if len(rows) != 1 {
		t.Fatalf("got %v, want one window", rows)
	}

	// $6 in two hours. The clock moves on meanwhile, hence the tolerance.
	hours := began.Truncate(time.Hour).Add(5 * time.Hour).Sub(began).Hours()
	for i, want := range []float64{6, 3, 3 * hours} {
		if got := rows[0][i].(float64); math.Abs(got/want-1) > 0.05 {
			t.Errorf("column %d is %v, want %v", i, got, want)
		}
	}
}

// costing returns a response whose output, at $20 a million, costs that much.
func costing(usd float64) etltest.Response {
	return etltest.Response{Output: int(math.Round(usd * 50_000))}
}

// utc returns a time such as "2026-11-08 10:00" in the form that a row matches.
func utc(minute string) string { return minute + ":00 +0000 UTC" }
