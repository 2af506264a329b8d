package ask_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/flags"
	"github.com/cclake/cclake/internal/team"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/schematest"
)

func TestTeamQuestionsCountARequestOnce(t *testing.T) {
	inFullRun(t)
	// The folder's name is a glob, a string's end and a partition, all at once.
	dir := filepath.Join(t.TempDir(), "model=it's [x]")
	h := etltest.NewHistory(t)
	shared, id := h.Session("4078a54a-0000-4000-8000-000000000001"), h.NewID("msg_")
	shared.Instructions(strings.Repeat("x", 1000))
	shared.Reply(reply{ID: id, Input: 10_500, Output: 1, IsUnfinished: true})
	reader := newReader(t, h)
	_, err := reader.Export(t.Context(), ask.Request{}, team.Export{Dir: dir, Member: "007"})
	check(t, err)

	shared.Reply(reply{ID: id, Input: 10_500, Output: 1000})
	h.At("2026-11-09 23:00:00")
	own := h.Session("own")
	own.Instructions(strings.Repeat("x", 3000))
	own.Reply(reply{Input: 11_500})
	own.Subagent("a1", "Explore").Reply(reply{Model: "claude-future-9", Input: 5})
	_, err = newReader(t, h).Export(t.Context(), ask.Request{}, team.Export{Dir: dir, Member: "b"})
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "requests/member=b/month=2026-11/data (conflicted copy).parquet"), []byte("PAR1"), 0o600))
	month := filepath.Join(dir, "requests/member=b/month=2026-11")
	check(t, os.CopyFS(month+" copy", os.DirFS(month)))

	exports := ask.Request{Query: "team-daily", Arguments: queries.Arguments{"exports": {dir}}}
	check(t, reader.With(t.Context(), exports, func(db *duck.DB) error {
		expectTeamAnswers(t, db, dir)
		return nil
	}))
}

func expectTeamAnswers(t *testing.T, db *duck.DB, dir string) {
	for _, c := range []struct {
		command, columns string
		want             []row
	}{
		{"team-members", "member, sessions, requests, output_tokens, cost_usd", []row{{"b", 2, 3, 1000, 0.108}}},
		{"team-daily", "day, requests, cost_usd", []row{{"2026-11-08", 1, 0.062}, {"2026-11-09", 2, 0.046}}},
		{"team-daily --tz Asia/Tokyo --since 2026-11-10 --agent-type MAIN", "day, requests", []row{{"2026-11-10", 1}}},
		{"team-daily --session 4078", "day, requests", []row{{"2026-11-08", 1}}},
		{"team-models", "model, unpriced_requests, cost_share", []row{{"claude-opus-5-5", 0, 1}, {"claude-future-9", 1, nil}}},
		{"team-models --model opus", "model, cost_share", []row{{"claude-opus-5-5", 1}}},
		{"team-agent-types", "agent_type, members, requests", []row{{"main", 1, 2}, {"Explore", 1, 1}}},
		{"team-startup", "agent_type, runs, slope, intercept_tokens", []row{{"main", 2, 0.5, 10_000}, {"Explore", 1, nil, nil}}},
	} {
		call, err := flags.Parse(queries.Builtin(), ask.Request{Zone: time.UTC}, append(strings.Fields(c.command), "--exports", dir)...)
		check(t, err)
		check(t, db.Use(t.Context(), call.Settings))
		schematest.Expect(t, db, "select "+c.columns+" from ("+strings.TrimRight(call.Query.SQL, ";\n")+")", c.want...)
	}
	schematest.Expect(t, db, "select count(*) from team_sessions", row{2})
	schematest.Expect(t, db, "select distinct member from exported_requests order by 1", row{"007"}, row{"b"})
}
