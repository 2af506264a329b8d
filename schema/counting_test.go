package schema_test

import (
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/schema/schematest"
)

type (
	fields   = etltest.Fields
	response = etltest.Response
	row      = schematest.Row
)

// story is a few lines of transcript and what a query says of them. The query
// sees only the sessions whose ids begin with the story's name.
type story struct {
	name  string
	write func(h *etltest.History, session func(id string) *etltest.Thread)
	query string
	want  []row
}

// tell puts all stories into one catalog, which is much quicker than one each.
func tell(t *testing.T, stories []story) {
	t.Parallel()
	h := etltest.NewHistory(t)
	for _, s := range stories {
		h.At("2026-11-08 03:00:00")
		s.write(h, func(id string) *etltest.Thread { return h.Session(s.name + "-" + id) })
	}
	open := schematest.Build
	if testing.Short() {
		open = schematest.Open
	}
	db := open(t, h)
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			with := "with "
			for _, view := range []string{"requests", "threads", "sessions", "turns", "tool_calls", "unread_lines", "lines", "messages", "compactions"} {
				with += view + " as not materialized (select * replace (session_id[" + "length('" + s.name + "') + 2:] as session_id) from main." +
					view + " where session_id like '" + s.name + "-%'),"
			}
			schematest.Expect(t, db, with[:len(with)-1]+s.query, s.want...)
		})
	}
	if failures, err := catalog.Check(t.Context(), db); err != nil || len(failures) > 0 {
		t.Errorf("data checks: %v, %v", failures, err)
	}
}

type sessions = func(id string) *etltest.Thread

const outputs = "select session_id, agent_id, output_tokens from requests order by 3"

func TestEachResponseCountsOnce(t *testing.T) {
	tell(t, []story{
		{"blocks", func(h *etltest.History, session sessions) {
			a, id := session("a"), h.NewID("msg_")
			a.Reply(response{ID: id, Input: 5, Output: 16, IsUnfinished: true})
			a.Reply(response{ID: id, Input: 6, Output: 217})
			a.Reply(response{ID: id}) // a zeroed copy comes last
			a.Reply(response{Input: 5, Output: 1, IsUnfinished: true})
		}, "select input_tokens, output_tokens, is_output_final from requests order by request_index", []row{{6, 217, true}, {5, 1, false}}},

		{"selection", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Reply(response{Model: "<synthetic>", Output: 1})
			a.Reply(response{Output: 2}, fields{"type": "api-request-blob"})
			a.Result(a.Call(response{Output: 4}, "Agent", nil), "ok", fields{"usage": response{Output: 8}.Tokens(), "totalTokens": 8})
		}, outputs, []row{{"a", nil, 4}}},

		{"issued", func(h *etltest.History, session sessions) {
			for i, prefix := range []string{"msg_", "msg_bdrk_", "msg_vrtx_"} {
				id, a := h.NewID(prefix), session("a")
				a.Reply(response{ID: id, Output: i + 1}, fields{"requestId": "req_1"})
				a.Prompt("again")
				a.Reply(response{ID: id, Output: i + 1}, fields{"requestId": "req_2"})
			}
		}, "select count(*) from requests", []row{{3}}},

		{"gateway", func(_ *etltest.History, session sessions) {
			a := session("a")
			answer := func(input, output int) fields {
				return a.Reply(response{ID: "chatcmpl-0", Input: input, Output: output})
			}
			answer(100, 1)
			a.Result("call_0", "a result ends no run")
			answer(100, 10)
			answer(200, 20) // other input counts
			a.Prompt("a prompt does")
			last := answer(200, 30)
			session("b").Copy(last)
		}, outputs, []row{{"a", nil, 10}, {"a", nil, 20}, {"a", nil, 30}}},

		{"gateway_estimate", func(_ *etltest.History, session sessions) {
			a := session("a")
			for _, input := range []int{300, 500} {
				a.Reply(response{ID: "chatcmpl-0", Input: input + 10, IsUnfinished: true})
				a.Reply(response{ID: "chatcmpl-0", Input: input, Output: 7})
			}
			a.Reply(response{ID: "chatcmpl-0", Input: 700, IsUnfinished: true}) // nothing settles it
		}, "select input_tokens, output_tokens from requests order by request_index", []row{{300, 7}, {500, 7}, {700, 0}}},

		{"dropped_stream", func(_ *etltest.History, session sessions) {
			for _, output := range []int{2, 90} {
				session("a").Reply(response{Output: output, Usage: fields{"iterations": []fields{}}})
			}
			session("a").Reply(response{Output: 2})
		}, "select is_output_final from requests order by request_index", []row{{false}, {true}, {true}}},

		{"model_calls", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Reply(response{Output: 1})
			a.ModelCall("compact", response{Output: 2})
			agent := a.Subagent("x", "worker")
			agent.Reply(response{Output: 3})
			agent.ModelCall("compact", response{Model: "claude-haiku-4-5", Output: 4})
			a.ModelCall("title", response{Output: 5})
			a.Reply(response{Output: 6})
		}, "select agent_id, kind, model, request_index, (select count(*) from threads), (select count(*) from messages) from requests order by output_tokens", []row{
			{nil, "message", "claude-opus-5-5", 1, 2, 3}, {nil, "compaction", "claude-opus-5-5", nil, 2, 3},
			{"x", "message", "claude-opus-5-5", 1, 2, 3}, {"x", "compaction", "claude-haiku-4-5", nil, 2, 3},
			{nil, "side", "claude-opus-5-5", nil, 2, 3}, {nil, "message", "claude-opus-5-5", 2, 2, 3},
		}},

		{"deeper", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Path = "backup/2026/" + a.Path
			a.Reply(response{Output: 1})
			a.Subagent("x", "worker").Reply(response{Output: 2})
		}, "select agent_type, output_tokens, (select count(*) from lines) from requests order by 2", []row{{"main", 1, 2}, {"worker", 2, 2}}},

		{"handback", func(_ *etltest.History, session sessions) {
			a := session("a")
			call := a.Call(response{}, "Agent", nil)
			a.Subagent("x", "worker", fields{"toolUseId": call}).Reply(response{})
			a.Result(call, "Started.", fields{"isAsync": true, "agentId": "x"})
			a.Prompt("A message came: 12345", fields{"isMeta": true, "origin": fields{"handback": true, "from": "x", "handbackReportText": "12345"}})
			a.Prompt("<task-notification><task-id>x</task-id>See its message.</task-notification>")
		}, "select report_chars from threads where agent_id = 'x'", []row{{5}}},

		{"gateway_fork", func(_ *etltest.History, session sessions) {
			a, marked, zeroed := session("a"), session("marked"), session("zeroed")
			for _, r := range []response{{Input: 5, Output: 1}, {Input: 5, Output: 20}} {
				r.ID = "chatcmpl-0"
				marked.Copy(a.Prompt("go"), a.Reply(r).With(fields{"requestSessionId": "gateway_fork-a"}))
			}
			for input := range 2 {
				line := a.Reply(response{ID: "chatcmpl-0", Input: 10 + input, Output: 300 + input})
				zeroed.Copy(line.With(fields{"message": line["message"].(fields).With(fields{"usage": response{}.Tokens()})}))
			}
			expired := session("expired")
			for output := range 2 {
				marked.Copy(expired.Make("user", fields{"message": fields{"content": "go"}}),
					expired.MakeReply(response{ID: "x", Input: 1, Output: 4000 + output}, fields{"requestSessionId": "gateway_fork-expired"}))
			}
		}, outputs, []row{{"a", nil, 1}, {"a", nil, 20}, {"a", nil, 300}, {"a", nil, 301}, {"expired", nil, 4000}, {"expired", nil, 4001}}},

		{"progress", func(_ *etltest.History, session sessions) {
			a := session("a")
			agent := a.Subagent("p1", "Explore")
			first := agent.Reply(response{ID: "gw", Input: 3, Output: 1})
			second := agent.Reply(response{ID: "gw", Input: 3, Output: 20})
			for _, line := range []fields{second, agent.MakeReply(response{Output: 300})} {
				inner := line.With(fields{"sessionId": nil, "agentId": nil, "isSidechain": nil})
				a.Add("progress", fields{"data": fields{"agentId": "p1", "message": inner, "normalizedMessages": []fields{first}}})
			}
		}, outputs, []row{{"a", "p1", 20}, {"a", "p1", 300}}},
	})
}

func TestCopiesBelongToTheThreadThatPaid(t *testing.T) {
	tell(t, []story{
		{"marked", func(_ *etltest.History, session sessions) {
			b, a := session("b"), session("a")
			history := []fields{b.Prompt("go"), b.Reply(response{Output: 100})}
			a.Copy(history[0], history[1].With(fields{"requestSessionId": "marked-b"}))
			a.Reply(response{Output: 7})
			b.Reply(response{Output: 200})
		}, "select session_id, requests, output_tokens, forked_from_session_id, (select count(*) from turns t where t.session_id = s.session_id) from sessions s order by 1",
			[]row{{"a", 1, 7, "marked-b", 0}, {"b", 2, 300, nil, 1}}},

		{"expired", func(_ *etltest.History, session sessions) {
			session("a").Copy(session("b").MakeReply(response{Output: 9}, fields{"forkedFrom": fields{"sessionId": "expired-b"}}))
		}, outputs, []row{{"b", nil, 9}}},

		{"unmarked", func(_ *etltest.History, session sessions) {
			c, b, a := session("c"), session("b"), session("a")
			first := c.Reply(response{Output: 1})
			b.Copy(first)
			second := b.Reply(response{Output: 2})
			a.Copy(first, second)
			a.Reply(response{Output: 3})
		}, "select session_id, output_tokens, forked_from_session_id from sessions order by 2",
			[]row{{"c", 1, nil}, {"b", 2, "unmarked-c"}, {"a", 3, "unmarked-b"}}},

		{"tie", func(_ *etltest.History, session sessions) {
			session("a").Copy(session("b").Reply(response{Output: 1}))
		}, outputs, []row{{"a", nil, 1}}},

		{"subagents", func(_ *etltest.History, session sessions) {
			a := session("a")
			a.Subagent("aside_question-1", "aside").Copy(a.Reply(response{Output: 1}))
			parent := a.Subagent("z", "worker")
			parent.Subagent("f", "fork", fields{"isFork": true}).Copy(parent.Reply(response{Output: 2}))
		}, outputs, []row{{"a", nil, 1}, {"a", "z", 2}}},

		{"tools", func(h *etltest.History, session sessions) {
			b, id := session("b"), h.NewID("toolu_")
			b.Prompt("read it")
			call := b.Reply(response{Content: []fields{{"type": "tool_use", "id": id, "name": "Read", "input": fields{"file_path": "/a.go"}}}})
			session("a").Copy(call, b.Result(id, "héllo", fields{"is_error": true}))
		}, "select session_id, tool_name, file_path, result_chars, result_bytes, is_error, duration_seconds from tool_calls", []row{{"b", "Read", "/a.go", 5, 6, true, 1}}},

		{"reused", func(h *etltest.History, session sessions) {
			a := session("a")
			for _, result := range []string{"x", "xxx"} {
				a.Reply(response{Content: []fields{{"type": "tool_use", "id": "call_0", "name": "Bash"}}})
				h.Wait(-time.Second) // the result is dated before its call
				a.Result("call_0", result)
				h.Wait(time.Minute)
			}
		}, "select result_chars from tool_calls order by called_at", []row{{1}, {3}}},
	})
}

func TestIterations(t *testing.T) {
	pass := func(kind string, r response) fields {
		return r.Tokens().With(fields{"type": kind, "model": nilIfEmpty(r.Model)})
	}
	const query = "select kind, model, input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, output_tokens, context_tokens from requests order by kind"
	tell(t, []story{
		{"extra", func(_ *etltest.History, session sessions) {
			session("a").Reply(response{Input: 30, Write5m: 300, Output: 3, Usage: fields{"iterations": []fields{
				pass("compaction", response{Input: 9000, Output: 900}),
				pass("message", response{Input: 10, Write1h: 100, Output: 1}),
				pass("advisor_message", response{Input: 500, Output: 50, Model: "claude-fable-5"}),
				pass("message", response{Input: 20, Write5m: 200, Output: 2}),
			}}})
		}, query, []row{
			{"advisor", "claude-fable-5", 500, 0, 0, 50, 500},
			{"compaction", "claude-opus-5-5", 9000, 0, 0, 900, 9000},
			{"message", "claude-opus-5-5", 30, 200, 100, 3, 220},
		}},

		{"fallback", func(_ *etltest.History, session sessions) {
			session("a").Reply(response{Input: 40, Output: 4, Usage: fields{"iterations": []fields{
				pass("message", response{Input: 10, Model: "claude-fable-5-1"}),
				pass("message", response{Input: 20, Output: 2, Model: "claude-fable-5"}),
				pass("fallback_message", response{Input: 40, Output: 4, Model: "claude-opus-5-5"}),
			}}})
		}, query, []row{{"declined", "claude-fable-5", 20, 0, 0, 2, 20}, {"message", "claude-opus-5-5", 40, 0, 0, 4, 40}}},
	})
}

func nilIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}
