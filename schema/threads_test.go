package schema_test

import (
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/schema/schematest"
)

func TestThreads(t *testing.T) {
	tell(t, []story{
		{"links", func(h *etltest.History, session sessions) {
			a := session("a")
			outer, inner := a.Subagent("outer", ""), a.Subagent("inner", "")
			h.Remove(strings.TrimSuffix(a.Path, ".jsonl")) // no meta.json
			call := a.Call(response{}, "Task", fields{"subagent_type": "Plan", "description": "plan it"})
			nested := outer.Call(response{}, "Agent", fields{"run_in_background": true})
			outer.Result(nested, "launched", fields{"agentId": "inner", "isAsync": true})
			inner.Reply(response{}, fields{"attributionAgent": "Explore"})
			outer.Prompt("<task-notification><task-id>inner</task-id>1234567</task-notification>")
			a.Result(call, "the report", fields{"agentId": "outer"})
			a.Subagent("nameless", "").Reply(response{})
		}, "select agent_id, agent_type, parent_agent_id, depth, description, is_background, report_chars from threads order by 1", []row{
			{"inner", "Explore", "outer", 2, nil, true, 70},
			{"nameless", "unknown", nil, 1, nil, false, nil},
			{"outer", "Plan", nil, 1, "plan it", false, 10},
			{nil, "main", nil, 0, nil, false, nil},
		}},

		{"warmup", func(h *etltest.History, session sessions) {
			agent := session("a")
			agent.Path, agent.Common = etltest.Folder+"/agent-1a2b.jsonl", agent.Common.With(fields{"agentId": "1a2b", "isSidechain": true})
			agent.Prompt("Warmup")
			agent.Reply(response{Input: 1_000_000})
		}, "select session_id, agent_id, is_warmup, is_delegation, cost_usd from threads", []row{{"a", "1a2b", true, false, 4}}},

		{"order", func(h *etltest.History, session sessions) {
			a := session("a")
			a.Reply(response{Input: 1, Write5m: 10, Read: 100})
			a.Add("system", fields{"subtype": "compact_boundary", "compactMetadata": fields{"trigger": "auto", "preTokens": 111}})
			h.Wait(-time.Hour)
			a.Prompt("the clock went back")
			a.Reply(response{Input: 2})
		}, `select request_index, compactions_before, epoch(requested_at - prompted_at), startup_tokens, tokens_before
			from requests, threads, compactions order by 1`, []row{{1, 0, nil, 111, 111}, {2, 1, 1, 111, 111}}},

		{"instructions", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Instructions("old")
			a.Instructions("規則です")
			repeated := a.Reply(response{})
			a.Instructions("loaded again after a change")
			a.Subagent("explore", "Explore").Reply(response{})
			a.Subagent("fork", "fork", fields{"isFork": true}).Copy(repeated)
			a.Subagent("old", "worker").Reply(response{}, fields{"version": "2.1.99"})
		}, "select agent_id, instruction_chars, instruction_bytes from threads order by 1",
			[]row{{"explore", 0, 0}, {"fork", 4, 12}, {"old", nil, nil}, {nil, 4, 12}}},

		{"inheritance", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Instructions("rules")
			first, fork := a.Reply(response{}), a.Subagent("fork", "fork", fields{"isFork": true})
			fork.Copy(first)
			second := fork.Reply(response{})
			fork.Subagent("second", "fork", fields{"isFork": true, "spawnDepth": 2}).Copy(first, second)
		}, "select agent_id, instruction_chars from threads order by 1", []row{{"fork", 5}, {"second", 5}, {nil, 5}}},

		{"unpriced", func(_ *etltest.History, session sessions) {
			for id, model := range map[string]string{"known": "", "unknown": "mystery"} {
				a := session(id)
				a.Prompt("go")
				a.Subagent("x", "worker").Reply(response{Input: 1_000_000, Model: model})
			}
			session("alone").Prompt("go")
		}, "select session_id, sessions.subagent_usd, turns.subagent_usd from sessions join turns using (session_id) order by 1",
			[]row{{"alone", 0, 0}, {"known", 4, 4}, {"unknown", nil, nil}}},

		{"turns", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Prompt("<command-name>/review</command-name>")
			a.Prompt("the command's text", fields{"isMeta": true})
			a.Reply(response{Output: 1})
			agent := a.Subagent("bg", "worker")
			agent.Prompt("task")
			a.Prompt("meanwhile")
			a.Reply(response{Output: 20})
			agent.Reply(response{Output: 300})
		}, "select turn_number, slash_command, requests, output_tokens, subagent_runs, duration_seconds from turns order by 1",
			[]row{{1, "/review", 2, 301, 1, 6}, {2, nil, 1, 20, 0, 1}}},
	})
}

func TestSessions(t *testing.T) {
	tell(t, []story{
		{"project", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Reply(response{}, fields{"cwd": `C:\dev\shop\.claude\worktrees\fix\src`})
			a.Reply(response{}, fields{"cwd": "/elsewhere"})
		}, "select project from sessions", []row{{`C:\dev\shop`}}},

		{"titles", func(h *etltest.History, session sessions) {
			a, b := session("a"), session("b")
			leaf := a.Reply(response{})
			h.Append(b.Path, fields{"type": "summary", "summary": "Of the other file", "leafUuid": leaf["uuid"]})
			b.Reply(response{})
			for _, title := range []fields{{"type": "custom-title", "customTitle": "Old"}, {"type": "custom-title", "customTitle": "Mine"}, {"type": "ai-title", "aiTitle": "Its"}} {
				h.Append(b.Path, title)
			}
		}, "select title from sessions order by session_id", []row{{"Of the other file"}, {"Mine"}}},

		{"team", func(_ *etltest.History, session sessions) {
			team, lead := fields{"teamName": "crew"}, session("lead")
			lead.Reply(response{}, team)
			session("mate").Reply(response{}, team)
			lead.Reply(response{}, team)
			session("next").Reply(response{}, team)
		}, "select lead_session_id from sessions order by session_id", []row{{"team-lead"}, {"team-lead"}, {"team-next"}}},

		{"text", func(h *etltest.History, session sessions) {
			a := session("a")
			a.Prompt("hello")
			h.Append(a.Path, "{\"torn\n", strings.Replace(string(etltest.Encode(a.MakeReply(response{}))), "Done.", "caf\xff \\ud83d!", 1))
		}, `select (select list(text order by sent_at)::varchar from messages), (select list(type order by line_number)::varchar from lines),
			line_number, problem from unread_lines`, []row{{"[hello, caf? !]", "[user, NULL, assistant]", 2, "not valid JSON"}}},
	})
}

func TestFactsDoNotDependOnWherePiecesEnd(t *testing.T) {
	t.Parallel()
	h, a := etltest.NewHistory(t), archive.At(t.TempDir())
	options := etl.Options{Sources: h.Sources(), Sizes: etl.Sizes{Limits: source.Limits{Piece: 100, Line: 1 << 20}, RowGroup: 100, Segment: 2000}}
	main, left, right := h.Session("a"), h.Session("a", fields{"isSidechain": true}), h.Session("a", fields{"isSidechain": true})
	for _, inline := range []*etltest.Thread{left, right} {
		inline.Prompt("a subagent of version 1.0")
	}
	for output := range 3 {
		main.Reply(response{ID: "gateway", Output: output})
		left.Reply(response{Output: 10})
		right.Reply(response{Output: 200})
	}
	agent := main.Subagent("m", "Explore", fields{"description": "kept"})
	agent.Reply(response{Output: 4000})
	torn := string(etltest.Encode(main.Make("user")))
	h.Append(main.Path, torn[:30])
	schematest.Snapshot(t, a, options)
	h.Append(main.Path, torn[30:])
	main.Subagent("m", "Plan") // meta.json is replaced, and loses a field

	db := schematest.OpenArchive(t, schematest.Snapshot(t, a, options))
	schematest.Expect(t, db, "select agent_type, description, requests, output_tokens from threads order by output_tokens",
		row{"main", nil, 1, 2}, row{"unknown", nil, 3, 30}, row{"unknown", nil, 3, 600}, row{"Plan", "kept", 1, 4000})
	schematest.Expect(t, db, "select count(*), (select count(*) from unread_lines) from lines", row{13, 0})
}
