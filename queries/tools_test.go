package queries_test

import (
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestToolsShareARequestAndAreCarriedUntilCompaction(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	both := costing(2)
	both.ID = h.NewID("msg_")
	read, grep := session.Call(both, "Read", nil), session.Call(both, "Grep", nil)
	session.Result(read, strings.Repeat("x", 30_000))
	session.Result(grep, strings.Repeat("x", 300), etltest.Fields{"is_error": true})
	issue := session.Call(etltest.Response{Write1h: 125_000}, "mcp__github__get_issue", nil) // $1
	session.Result(issue, strings.Repeat("x", 3000))
	session.Reply(etltest.Response{Write5m: 10})
	h.At("2026-11-09 03:00:00")
	session.Result(session.Call(costing(4), "Read", nil), strings.Repeat("x", 600))
	session.Add("system", etltest.Fields{"subtype": "compact_boundary"})
	session.Reply(costing(1))
	db := schematest.Open(t, h)

	// The first results are written at $8 and read twice at $0.20, the issue is
	// written at $5 and read once, and the last result is compacted away.
	expect(t, db, "tools", "tool_name, calls, errors, error_share, result_tokens, carrying_usd, cost_usd",
		row{"Read", 2, 0, 0, 10_200, 10_000 * 8.4e-6, 5},
		row{"Grep", 1, 1, 1, 100, 100 * 8.4e-6, 1},
		row{"mcp__github__get_issue", 1, 0, 0, 1000, 1000 * 5.2e-6, 1})
	expect(t, db, "tools --by mcp-server --until 20261108", "mcp_server, calls, carrying_usd", row{"github", 1, 1000 * 5.2e-6})
}

func TestSkillsAndPlugins(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	session.Prompt("<command-name>/kit:review</command-name>")
	session.Reply(costing(3), etltest.Fields{"attributionSkill": "kit:review", "attributionPlugin": "kit"})
	session.Subagent("a1", "kit:critic").Reply(costing(1), etltest.Fields{"attributionPlugin": "kit"})
	session.Prompt("<command-name>/init</command-name>")
	session.Result(session.Call(costing(2), "Skill", etltest.Fields{"skill": "commit"}), "Loaded")
	session.Reply(costing(2), etltest.Fields{"attributionSkill": "commit"})
	session.Result(session.Call(costing(2), "Skill", etltest.Fields{"skill": "kit:plan"}), "No", etltest.Fields{"is_error": true})
	db := schematest.Open(t, h)

	expect(t, db, "skills", "skill, plugin, calls, typed, errors, requests, cost_usd, cost_share",
		row{"kit:review", "kit", 0, 1, 0, 1, 3, 0.3},
		row{"commit", nil, 1, 0, 0, 1, 2, 0.2},
		row{"kit:plan", "kit", 1, 0, 1, nil, nil, nil})
	expect(t, db, "skills --by plugin", "plugin, calls, typed, requests, cost_usd, cost_share", row{"kit", 1, 1, 2, 4, 0.4})
}
