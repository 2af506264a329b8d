package team

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/schema/schematest"
)

type (
	row    = schematest.Row
	fields = etltest.Fields
	reply  = etltest.Response
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newLake returns an archive with no secret yet.
func newLake(t *testing.T) *lake.Lake { return lake.At(t.TempDir()) }

func write(t *testing.T, e Export, db *duck.DB, a *lake.Lake) Result {
	t.Helper()
	var result Result
	err := a.WithExportSecret(t.Context(), func(secret string) (err error) {
		result, err = e.Write(t.Context(), db, secret)
		return err
	})
	check(t, err)
	return result
}

func openExports(t *testing.T, dir string) *duck.DB {
	t.Helper()
	sql, err := Views(dir)
	check(t, err)
	db, err := duck.Open("")
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	check(t, db.Exec(t.Context(), sql))
	return db
}

func TestNoTextLeavesThroughAnyColumn(t *testing.T) {
	t.Parallel()
	const secret, path, sessionID = "swordfish", "/home/swordfish/shop", "4078a54a-0000-4000-8000-000000000001"
	h := etltest.NewHistory(t)
	everywhere := fields{"cwd": path, "gitBranch": secret, "version": secret, "effort": secret, "entrypoint": secret, "teamName": secret}
	named := h.Session(secret, everywhere)
	named.Prompt(secret)
	named.Add("custom-title", fields{"customTitle": secret})
	named.Reply(reply{ID: secret, Model: "arn:aws:bedrock:us-east-1:1:profile/" + secret, Input: 1, Usage: fields{"speed": secret}})
	named.Subagent(secret+"@team", "find the "+secret, fields{"description": secret}).Reply(reply{Input: 2})
	h.Session(sessionID, everywhere).Subagent("a1b2c3d", "tools:reviewer").Reply(reply{Input: 3})
	db, a, dir := schematest.Open(t, h), newLake(t), t.TempDir()
	member := write(t, Export{Dir: dir}, db, a).Member

	exports := openExports(t, dir)
	for _, view := range views {
		schematest.Expect(t, exports, "select count(*) > 0, bool_or(contains(r::varchar, '"+secret+"')) from team_"+view+" as r", row{true, false})
	}
	schematest.Expect(t, exports, "select model, agent_type, session_id = '"+sessionID+"', agent_id = 'a1b2c3d' from team_requests order by input_tokens",
		row{"other", "main", false, nil}, row{"claude-opus-5-5", "other", false, false}, row{"claude-opus-5-5", "tools:reviewer", true, true})

	// The same path has the same key again, and another key for whoever guesses it.
	write(t, Export{Dir: dir, Member: "again"}, db, a)
	if guesser := write(t, Export{Dir: dir}, db, newLake(t)).Member; guesser == member {
		t.Errorf("two archives are both called %s", member)
	}
	plainHash := fmt.Sprintf("%x", sha256.Sum256([]byte(path)))
	schematest.Expect(t, exports, "select count(distinct member), bool_or(starts_with('"+plainHash+"', project)) from exported_requests group by project order by 1",
		row{1, false}, row{2, false})

	if again := write(t, Export{Dir: dir, HasProjectNames: true}, db, a).Member; again != member {
		t.Errorf("the name changed from %s to %s", member, again)
	}
	schematest.Expect(t, exports, "select distinct project from exported_sessions where member = '"+member+"'", row{"shop"})
}

func TestAnExportReplacesOnlyItsMembersFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("is left to the full run")
	}
	t.Parallel()
	h := etltest.NewHistory(t)
	for _, month := range []string{"10", "11"} {
		h.At("2026-" + month + "-30 23:59:59")
		h.Session(month).Reply(reply{Input: 1})
	}
	db, a, dir := schematest.Open(t, h), newLake(t), t.TempDir()
	check(t, os.Chmod(dir, 0o770)) //nolint:gosec // a team's folder
	write(t, Export{Dir: dir, Member: "a"}, db, a)
	write(t, Export{Dir: dir, Member: "a-2"}, db, a)
	want := etltest.Tree(t, dir)
	if info, err := os.Stat(filepath.Join(dir, "requests")); runtime.GOOS != "windows" && (err != nil || info.Mode().Perm() != 0o770) {
		t.Errorf("the rest of the team cannot export beside the first member: %v, %v", info, err)
	}

	if _, err := (Export{Dir: dir, Member: "A"}).Write(t.Context(), db, "secret"); err == nil {
		t.Error("took a name that differs from another only in case")
	}
	crashed := folder{dir, "a"}
	check(t, os.Mkdir(crashed.staging(), 0o700))
	check(t, os.WriteFile(crashed.staged("requests", "2026-11"), []byte("PAR1"), 0o600))
	check(t, db.Use(t.Context(), duck.Settings{Variables: map[string]any{"session": []string{"11"}}}))
	result := write(t, Export{Dir: dir, Member: "a"}, db, a)

	maps.DeleteFunc(want, func(path, _ string) bool { return strings.Contains(path, "/member=a/month=2026-10/") })
	if got := etltest.Tree(t, dir); !maps.Equal(got, want) || len(got) != 9 || !slices.Equal(result.RemovedMonths, []string{"2026-10"}) {
		t.Errorf("removed %v, and left %v", result.RemovedMonths, slices.Sorted(maps.Keys(got)))
	}
}

func TestCheckMember(t *testing.T) {
	for name, isValid := range map[string]bool{
		"a": true, "007": true, "dev@example.com": true, "Team Two": true, "開発": true,
		"": false, "..": false, "a/b": false, "a=b": false, "a%20": false, "*": false, "a ": false, "a.": false, "NULL": false,
	} {
		if err := CheckMember(name); (err == nil) != isValid {
			t.Errorf("%q: %v", name, err)
		}
	}
}
