package team

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
	"github.com/cclake/cclake/schema/schematest"
)

func TestTeamQuestionsCountARequestOnce(t *testing.T) {
	t.Parallel()
	// The folder's name is a glob, a string's end and a partition, all at once.
	dir := filepath.Join(t.TempDir(), "model=it's [x]")
	h := etltest.NewHistory(t)
	shared, id := h.Session("4078a54a-0000-4000-8000-000000000001"), h.NewID("msg_")
	shared.Instructions(strings.Repeat("x", 1000))
	shared.Reply(reply{ID: id, Input: 10_500, Output: 1, IsUnfinished: true})
	write(t, Export{Dir: dir, Member: "007"}, schematest.Open(t, h), newLake(t))

	shared.Reply(reply{ID: id, Input: 10_500, Output: 1000})
	h.At("2026-11-09 23:00:00")
	own := h.Session("own")
	own.Instructions(strings.Repeat("x", 3000))
	own.Reply(reply{Input: 11_500})
	own.Subagent("a1", "Explore").Reply(reply{Model: "claude-future-9", Input: 5})
	write(t, Export{Dir: dir, Member: "b"}, schematest.Open(t, h), newLake(t))
	check(t, os.WriteFile(filepath.Join(dir, "requests/member=b/month=2026-11/data (conflicted copy).parquet"), []byte("PAR1"), 0o600))
	month := filepath.Join(dir, "requests/member=b/month=2026-11")
	check(t, os.CopyFS(month+" copy", os.DirFS(month)))

	db := openExports(t, dir)
	for _, c := range []struct {
		command, columns string
		want             []row
	}{
		{"team-members", "member, sessions, requests, output_tokens, cost_usd", []row{{"b", 2, 3, 1000, 0.108}}},
		{"team-daily", "day, requests, cost_usd", []row{{"2026-11-08", 1, 0.062}, {"2026-11-09", 2, 0.046}}},
		{"team-daily --tz Asia/Tokyo --since 2026-11-10 --agent-type MAIN", "day, requests", []row{{"2026-11-10", 1}}},
		{"team-daily --session 4078", "day, requests", []row{{"2026-11-08", 1}}},
		{"team-models", "model, unpriced_requests, cost_share", []row{{"claude-opus-5-5", 0, nil}, {"claude-future-9", 1, nil}}},
		{"team-models --model opus", "model, cost_share", []row{{"claude-opus-5-5", 1}}},
		{"team-agent-types", "agent_type, members, requests", []row{{"main", 1, 2}, {"Explore", 1, 1}}},
		{"team-startup", "agent_type, runs, slope, intercept_tokens", []row{{"main", 2, 0.5, 10_000}, {"Explore", 1, nil, nil}}},
	} {
		words := strings.Fields(c.command)
		call, err := queries.Builtin().Call(catalog.Session{Zone: time.UTC}, words[0], append(words[1:], "--exports", dir)...)
		check(t, err)
		check(t, db.Use(t.Context(), call.Session))
		schematest.Expect(t, db, "select "+c.columns+" from ("+strings.TrimRight(call.Query.SQL, ";\n")+")", c.want...)
	}
	schematest.Expect(t, db, "select count(*) from team_sessions", row{2})
	schematest.Expect(t, db, "select distinct member from exported_requests order by 1", row{"007"}, row{"b"})
}
