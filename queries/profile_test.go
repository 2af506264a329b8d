package queries_test

import (
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

// filling returns text that takes so many tokens with the API's markup around it.
func filling(tokens, markup int) string { return strings.Repeat("abc", tokens-markup) }

// read makes a request that reads a file of so many tokens.
func read(thread *etltest.Thread, r etltest.Response, file string, tokens int) etltest.Fields {
	return thread.Result(thread.Call(r, "Read", etltest.Fields{"file_path": file}), filling(tokens, 12))
}

// ledgerHistory has a project for each thing that can happen to a context.
func ledgerHistory(t *testing.T) *etltest.History {
	type response = etltest.Response
	h := etltest.NewHistory(t)

	// The cache is lost from the middle of the second file on.
	s := inProject(h, "position")
	read(s, response{Write5m: 10_000}, "/a", 1000)
	read(s, response{Read: 10_000, Write5m: 1000}, "/b", 2000)
	s.Reply(response{Read: 11_000, Write5m: 2000})
	h.At("2026-11-09 03:00:00")
	s.Reply(response{Read: 11_500, Write5m: 1500})

	s = inProject(h, "parallel")
	both := response{ID: h.NewID("msg_"), Write5m: 10_000}
	first, second := s.Call(both, "Bash", etltest.Fields{"command": "cd x && go test ./secret"}), s.Call(both, "WebFetch", etltest.Fields{"url": "https://a:b@go.dev/secret"})
	s.Result(first, filling(3000, 12))
	s.Result(second, filling(1000, 12))
	s.Reply(response{Read: 10_000, Write5m: 3600, Usage: etltest.Fields{"server_tool_use": etltest.Fields{"web_search_requests": 2}}})

	s = inProject(h, "rewind")
	read(s, response{Write5m: 10_000}, "/kept", 1000)
	s.Reply(response{Read: 10_000, Write5m: 1000})
	fork := s.Add("system", etltest.Fields{"subtype": "turn_duration"})
	s.Prompt(filling(100, 4))
	read(s, response{Read: 11_000, Write5m: 100}, "/abandoned", 200)
	s.Reply(response{Read: 11_100, Write5m: 200})
	s.Prompt(filling(500, 4), etltest.Fields{"parentUuid": fork["uuid"]})
	s.Reply(response{Read: 11_000, Write5m: 500})

	s = inProject(h, "thinking")
	thought := response{ID: h.NewID("msg_"), Write5m: 10_000, Output: 1000, Content: []etltest.Fields{{"type": "thinking", "thinking": ""}}}
	s.Reply(thought)
	read(s, thought, "/a", 2000) // the call is 56 tokens
	s.Reply(response{Read: 10_000, Write5m: 3000})
	s.Prompt(filling(100, 4))
	s.Reply(response{Read: 10_000, Write5m: 2156})

	s = inProject(h, "compaction")
	read(s, response{Write5m: 10_000}, "/gone", 5000)
	kept := read(s, response{Read: 10_000, Write5m: 5000}, "/kept", 1000)
	s.Reply(response{Read: 15_000, Write5m: 1000})
	s.Add("system", etltest.Fields{"subtype": "compact_boundary", "compactMetadata": etltest.Fields{"preservedMessages": etltest.Fields{"uuids": []any{kept["uuid"]}}}})
	s.Prompt(filling(300, 4), etltest.Fields{"isCompactSummary": true})
	s.Reply(response{Read: 10_000, Write5m: 1300})

	// The origin goes on after the fork, and before the fork's first line.
	s = h.Session("origin", etltest.Fields{"cwd": "/home/dev/origin"})
	read(s, response{Write5m: 10_000}, "/shared", 1000)
	last := s.Reply(response{Read: 10_000, Write5m: 1000})
	s.Prompt(filling(50, 4))
	s.Reply(response{Read: 11_000, Write5m: 50})
	s = inProject(h, "branch")
	s.Copy(last.With(etltest.Fields{"requestSessionId": "origin"}))
	s.Prompt(filling(100, 4))
	s.Reply(response{Read: 11_000, Write5m: 100})

	s = inProject(h, "odd")
	read(s, response{Write5m: 10_000}, "/small", 15)
	s.Reply(response{})
	s.Reply(response{Read: 10_000, Write5m: 9000})
	s.Reply(response{Input: 3, Model: "mystery"})

	s = inProject(h, "unlogged")
	s.Reply(response{Write5m: 10_000, Output: 2, IsUnfinished: true, Content: []etltest.Fields{{"type": "text", "text": filling(900, 4)}}})
	s.Prompt(filling(100, 4))
	s.Reply(response{Read: 10_000, Write5m: 1000})

	s = inProject(h, "loaded")
	tool := func(name string, tokens int) etltest.Fields {
		return etltest.Fields{"name": name, "description": filling(tokens, 0)}
	}
	s.Add("api-request-shape", etltest.Fields{"shape": etltest.Fields{"tools": []etltest.Fields{
		tool("Read", 3000), tool("mcp__maps__find", 1000), tool("mcp__books__find", 2000), tool("mcp__later__find", 9000).With(etltest.Fields{"defer_loading": true}),
	}}})
	s.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "skill_listing", "content": "- idle: " + filling(300, 0) + "\n- kit:typed"}})
	s.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "hook_additional_context", "hookEvent": "SessionStart", "content": []string{filling(100, 0)}}})
	s.Prompt("<command-name>/kit:typed</command-name>")
	s.Result(s.Call(response{Write5m: 6500}, "mcp__books__find", nil), "")
	h.Wait(time.Minute)
	read(s, response{Read: 6500, Write5m: 12}, "/a", 20)
	return h
}

func TestLedger(t *testing.T) {
	t.Parallel()
	db := schematest.Open(t, ledgerHistory(t))

	const files, costs = "profile --by item --only-source tool_result --project ", "label tokens write_usd reread_usd rebuild_usd"
	expect(t, db, files+"position", costs, row{"/b", 2000, 0.01, 500 * 0.2e-6, 1500 * 5e-6}, row{"/a", 1000, 0.005, 2000 * 0.2e-6, 0})
	expect(t, db, files+"position --since 2026-11-09", costs, row{"/b", 2000, 0, 500 * 0.2e-6, 1500 * 5e-6}, row{"/a", 1000, 0, 1000 * 0.2e-6, 0})
	expect(t, db, "profile --by label --project parallel", "name label tokens cost_usd",
		row{nil, nil, 10_000, 0.052}, row{"web_search", nil, 0, 0.02}, row{"Bash", "go test", 2700, 0.0135}, row{"WebFetch", "go.dev", 900, 0.0045})

	const held, sizes = "context --by label --project ", "source label tokens"
	startup := row{"startup", nil, 10_000}
	expect(t, db, held+"rewind", sizes, startup, row{"tool_result", "/kept", 1000}, row{"prompt", nil, 500})
	expect(t, db, held+"thinking", sizes, startup, row{"tool_result", "/a", 2000}, row{"prompt", nil, 100}, row{"tool_input", "/a", 56})
	expect(t, db, "profile --only-source thinking --project thinking", "tokens output_usd write_usd reread_usd", row{944, 944 * 20e-6, 944 * 5e-6, 0})
	expect(t, db, files+"thinking", costs, row{"/a", 2000, 0.01, 0, 0.01})
	expect(t, db, held+"compaction", sizes, startup, row{"tool_result", "/kept", 1000}, row{"summary", nil, 300})
	expect(t, db, held+"branch", sizes, startup, row{"tool_result", "/shared", 1000}, row{"prompt", nil, 100})
	expect(t, db, files+"branch", costs, row{"/shared", 1000, 0, 1000 * 0.2e-6, 0})
	expect(t, db, held+"odd --model opus", sizes, startup, row{"unexplained", nil, 8952}, row{"tool_result", "/small", 48})
	expect(t, db, "profile --project odd --model mystery", "tokens cost_usd", row{3, nil})

	expect(t, db, "daily --project unlogged", "cost_usd unlogged_usd", row{0.05704, 898 * 20e-6})
	expect(t, db, "overhead --project loaded", "source name calls note",
		row{"mcp_definitions", "maps", 0, "loaded, never used"}, row{"skills", "idle", 0, "loaded, never used"},
		row{"tool_definitions", "Read", 1, nil}, row{"mcp_definitions", "books", 1, nil},
		row{"hook", "SessionStart", 1, nil}, row{"skills", "kit:typed", 1, nil})
}

func TestAFullCacheHitIsNoRebuildAndTheAPIsReasonCounts(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	s := h.Session("s")
	s.Reply(etltest.Response{Input: 26_000, Write5m: 6000})
	s.Reply(etltest.Response{Read: 6000, Write5m: 29_000})
	changed := s.MakeReply(etltest.Response{Write5m: 35_000})
	changed["message"].(etltest.Fields)["diagnostics"] = etltest.Fields{"cache_miss_reason": etltest.Fields{"type": "tools_changed"}}
	s.Copy(changed)
	db := schematest.Open(t, h)

	expect(t, db, "cache-writes", "cause cache_write_tokens", row{"tools_changed", 35_000}, row{"new", 29_000}, row{"startup", 6000})
	schematest.Expect(t, db, "select request_index, cause, tokens, rebuild_usd from selected_rebuilds()", row{3, "tools_changed", 35_000, 0.175})
}
