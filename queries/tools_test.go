package queries_test

import (
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestToolsShareARequestAndAreCarriedUntilCompaction(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	result := func(tokens int) string { return strings.Repeat("abc", tokens-12) } // the API's markup is 12
	session.Add("api-request-shape", etltest.Fields{"shape": etltest.Fields{"tools": []etltest.Fields{
		{"name": "mcp__unused__tool", "description": strings.Repeat("abc", 2000)},
	}}})
	both := etltest.Response{ID: h.NewID("msg_"), Write5m: 2000, Output: 100}
	read, grep := session.Call(both, "Read", nil), session.Call(both, "Grep", nil)
	session.Result(read, result(10_000))
	session.Result(grep, result(100), etltest.Fields{"is_error": true})
	issue := session.Call(etltest.Response{Read: 2000, Write1h: 10_200}, "mcp__github__get_issue", nil)
	session.Result(issue, result(1000))
	session.Reply(etltest.Response{Read: 12_200, Write5m: 1000})
	h.At("2026-11-09 03:00:00")
	session.Result(session.Call(etltest.Response{Write5m: 13_200}, "Read", nil), result(200))
	session.Add("system", etltest.Fields{"subtype": "compact_boundary"})
	session.Reply(etltest.Response{Read: 2000})
	db := schematest.Open(t, h)

	// The first results are written at $8, read at $0.20 and rebuilt at $5. The issue
	// is written and rebuilt at $5, and the last result is compacted away.
	expect(t, db, "tools", "tool_name, calls, errors, error_share, result_tokens, carrying_usd, cost_usd",
		row{"mcp__github__get_issue", 1, 0, 0, 1000, 1000 * 10e-6, 0.082},
		row{"Read", 2, 0, 0, 10_200, 10_000 * 13.2e-6, 0.072},
		row{"Grep", 1, 1, 1, 100, 100 * 13.2e-6, 0.006})
	expect(t, db, "tools --by mcp-server --until 20261108", "mcp_server, calls, carrying_usd, definitions_usd",
		row{"github", 1, 1000 * 5e-6, nil},
		row{"unused", 0, 0, 2000 * 5.4e-6})
}

func TestSkillsAndPlugins(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	session.Prompt("<command-name>/kit:review</command-name>")
	session.Reply(costing(3), etltest.Fields{"attributionSkill": "kit:review", "attributionPlugin": "kit"})
	session.Subagent("a1", "kit:critic").Reply(costing(1), etltest.Fields{"attributionPlugin": "kit"})
	session.Prompt("<command-name>/init</command-name>")
	session.Result(session.Call(costing(2), "Skill", etltest.Fields{"skill": "commit"}), "Loaded")
	session.Reply(costing(2), etltest.Fields{"attributionSkill": "commit"})
	session.Result(session.Call(costing(2), "Skill", etltest.Fields{"skill": "kit:plan"}), "No", etltest.Fields{"is_error": true})

	// A skill of 1,000 tokens is typed after the cache has expired.
	idle := h.Session("s2", etltest.Fields{"cwd": "/home/dev/blog"})
	idle.Reply(etltest.Response{Write5m: 100_000})
	h.Wait(time.Hour)
	idle.Prompt("<command-name>/style</command-name>") // 15 tokens
	idle.Prompt([]etltest.Fields{{"type": "text", "text": strings.Repeat("abc", 996)}}, etltest.Fields{"isMeta": true})
	idle.Reply(etltest.Response{Write5m: 101_015}, etltest.Fields{"attributionSkill": "style"})
	db := schematest.Open(t, h)

	expect(t, db, "skills --project blog", "skill typed cost_usd rebuild_usd text_usd", row{"style", 1, 1015 * 5e-6, 0.5, 0.005})
	expect(t, db, "skills --project shop", "skill, plugin, calls, typed, errors, requests, cost_usd, cost_share",
		row{"kit:review", "kit", 0, 1, 0, 1, 3, 0.3},
		row{"commit", nil, 1, 0, 0, 1, 2, 0.2},
		row{"kit:plan", "kit", 1, 0, 1, nil, nil, nil})
	expect(t, db, "skills --by plugin --project shop", "plugin, calls, typed, requests, cost_usd, cost_share", row{"kit", 1, 1, 2, 4, 0.4})
}
