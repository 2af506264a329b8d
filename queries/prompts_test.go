package queries_test

import (
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestPromptsIncludeTheirSubagents(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	session.Prompt("<command-name>/review</command-name>")
	session.Reply(costing(1))
	reviewer := session.Subagent("a1", "reviewer")
	reviewer.Prompt("Review it")
	session.Prompt("Meanwhile, fix the cart")
	session.Reply(costing(2))
	session.Prompt("Thanks")
	session.Reply(costing(4))
	h.At("2026-11-08 03:06:00")
	reviewer.Reply(costing(3))
	h.Wait(time.Minute)
	session.Reply(costing(10))
	db := schematest.Open(t, h)

	expect(t, db, "prompts --top 2", "turn_number, title, requests, subagent_runs, cost_usd, cost_share, subagent_share",
		row{3, "shop", 2, 0, 14, 0.7, 0}, row{1, "/review", 2, 1, 4, 0.2, 0.75})
	expect(t, db, "prompts --agent-type reviewer", "turn_number, minutes, cost_usd", row{1, 6, 4})
	expectRefusal(t, db, "prompts --top 0", "1 or more")
}

func TestASessionIsSharedAmongItsPullRequests(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	link := func(session *etltest.Thread, number string) {
		session.Add("pr-link", etltest.Fields{"prRepository": "acme/shop", "prUrl": "https://example.com/acme/shop/pull/" + number})
	}
	first, second := h.Session("s1"), h.Session("s2")
	first.Reply(costing(4))
	first.Subagent("a1", "tester").Reply(costing(2))
	link(first, "7")
	link(first, "7")
	link(first, "8")
	second.Reply(costing(1))
	link(second, "8")
	h.Session("s3").Reply(costing(50))

	expect(t, schematest.Open(t, h), "pull-requests", "pull_request, sessions, cost_usd, whole_sessions_usd, session_ids",
		row{"acme/shop#8", 2, 4, 7, "[s1 s2]"}, row{"acme/shop#7", 1, 3, 6, "[s1]"})
}
