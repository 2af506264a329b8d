package queries_test

import (
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestStagesAndTheirCostOnAnotherModel(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	session.Reply(costing(10))
	start := func(parent *etltest.Thread, id, agentType, description string, usd float64) *etltest.Thread {
		agent := parent.Subagent(id, agentType, etltest.Fields{"description": description})
		agent.Reply(costing(usd))
		return agent
	}
	start(session, "a1", "collector", "Fetch the news", 1).Reply(costing(1))
	start(start(session, "a2", "collector", "Fetch the weather", 1), "a3", "checker", "Check a link", 3)
	start(session, "a4", "writer", "Write the news", 3)
	session.Subagent("a5", "scout").Reply(costing(1))
	db := schematest.Open(t, h)

	const columns = "stage, runs, nested_runs, cost_usd, cost_share, nested_share"
	main := row{"main", 1, 0, 10, 0.5, nil}
	expect(t, db, "stages", "stage, cost_usd",
		row{"main", 10}, row{"Fetch the weather", 4}, row{"Write the news", 3}, row{"Fetch the news", 2}, row{"(scout)", 1})
	expect(t, db, "stages --top 1", columns, main, row{"Fetch the weather", 1, 1, 4, 0.2, 0.75}, row{"other", 3, 0, 6, 0.3, 0})
	expect(t, db, "stages --stage collect=^fetch --stage write=news|link", columns,
		main, row{"collect", 2, 1, 6, 0.3, 0.5}, row{"write", 1, 0, 3, 0.15, 0}, row{"other", 1, 0, 1, 0.05, 0})
	expectRefusal(t, db, "stages --stage a=(b", "(b is no regular expression")
	expectRefusal(t, db, "stages --stage a=", "LABEL=REGEX")

	// Sonnet's output costs half as much, and the period cost $20.
	expect(t, db, "what-if --to claude-sonnet-5-5 --stage weather", "agent_type, cost_usd, what_if_usd, saving_usd, saving_share, period_share",
		row{"checker", 3, 1.5, 1.5, 0.5, 0.075}, row{"collector", 1, 0.5, 0.5, 0.5, 0.025})
	expect(t, db, "what-if --to anthropic/claude-sonnet-5.5 --agent-type main", "period_share", row{0.25})
}

func TestWhatIfUsesThePricesOfTheDayAndTheTier(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	reader := session.Subagent("a1", "reader")
	for _, at := range []string{"2026-10-06 23:59:00", "2026-10-07 00:00:00"} {
		h.At(at)
		reader.Reply(etltest.Response{Read: 1_000_000})
	}
	session.Reply(etltest.Response{Write1h: 100_000})
	session.Reply(etltest.Response{Write5m: 200_000})
	h.At("2026-10-08 00:00:00")
	session.Subagent("a2", "guest").Reply(etltest.Response{Model: "mystery", Output: 100_000})
	db := schematest.Open(t, h)

	const columns = "cost_usd, what_if_usd, saving_usd, period_share"
	// Sonnet's reads fell from $0.20 to $0.10 on 7 October.
	expect(t, db, "what-if --to claude-sonnet-5-5 --agent-type reader --until 20261007", columns, row{0.4, 0.3, 0.1, 0.1 / 2.2})
	// Over 100,000 tokens Haiku costs five times as much.
	expect(t, db, "what-if --to claude-haiku-5-5 --agent-type main", "what_if_usd", row{0.1*0.2 + 0.2*0.625})
	expect(t, db, "what-if --ttl 1h --agent-type main", columns, row{1.8, 2.4, -0.6, -0.6 / 2.2})
	expect(t, db, "what-if --ttl 5m --to claude-sonnet-5-5 --agent-type main", "what_if_usd", row{0.3 * 2.5})
	expect(t, db, "what-if --to claude-sonnet-5-5 --agent-type guest", columns, row{nil, 1, nil, nil})
	expectRefusal(t, db, "what-if", "--to MODEL")
	expectRefusal(t, db, "what-if --to sonet", "try claude-sonnet-")
	expectRefusal(t, db, "what-if --to nothing --project nowhere", "no price for nothing")
}
