package lake_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/lake"
)

func (m *machine) forget(choice lake.Choice) lake.Erasure {
	m.t.Helper()
	plan, err := m.lake.PlanErasure(m.t.Context(), m.request, choice)
	m.check(err)
	_, err = m.lake.Forget(m.t.Context(), plan)
	m.check(err)
	return plan
}

// expectNoTrace looks in every file of the archive, and in every segment decoded.
func (m *machine) expectNoTrace(text string) {
	m.t.Helper()
	for path, content := range etltest.Tree(m.t, m.lake.Archive.Dir) {
		if strings.Contains(content, text) {
			m.t.Errorf("%s holds %q", path, text)
		}
		if name, isSegment := strings.CutPrefix(path, archive.RawDir+"/"); isSegment {
			m.check(m.lake.Archive.EachGroup(name, func(_ archive.GroupPlace, rows []archive.Row) error {
				for _, row := range rows {
					if bytes.Contains(bytes.ReplaceAll(row.Data, []byte{0}, nil), []byte(text)) {
						m.t.Errorf("%s holds %q in %s", path, text, row.Path)
					}
				}
				return nil
			}))
		}
	}
}

func (m *machine) expectText(texts ...string) {
	m.t.Helper()
	restored, _ := m.restore(false)
	for _, text := range texts {
		if !strings.Contains(fmt.Sprint(restored), text) {
			m.t.Errorf("%q is gone", text)
		}
	}
}

func TestForgetErasesEveryCopyAndMovesNoTotal(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	origin, secret, fork := m.Session("origin"), m.Session("secret"), m.Session("fork")
	history := []fields{origin.Prompt("marlin"), origin.Reply(response{Output: 1})}
	secret.Copy(history...)
	history = append(history, secret.Prompt("swordfish"), secret.Reply(response{Output: 20}))
	secret.Result(secret.Call(response{Output: 300}, "Read", fields{"file_path": "/swordfish"}), strings.Repeat("swordfish", 1000))
	secret.Subagent("a1", "Explore", fields{"description": "swordfish"}).Reply(response{Output: 4000})
	m.Append(secret.Path, fields{"type": "ai-title", "aiTitle": "swordfish"}, `{"torn":"swordfish`)
	m.Write(etltest.Folder+"/secret/tool-results/out.txt", "swordfish")
	m.Write(etltest.Folder+"/agent-old.jsonl", secret.Make("user", fields{"message": fields{"content": "swordfish"}}))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(
		etltest.Encode(secret.MakeReply(response{Output: 50000}, fields{"note": "swordfish 規"})))
	m.Write(secret.Path+".superseded-1", string(wide))
	fork.Copy(history...)
	fork.Prompt("tuna")
	m.Append(fork.Path, fields{"type": "api-request-blob", "message": "swordfish"})
	m.Append(origin.Path, fields{"type": "summary", "summary": "swordfish", "leafUuid": history[3]["uuid"]})
	m.snapshot()

	const everything = `select (select sum(hash(r)) from requests r), (select sum(hash(session_id, agent_type, requests, is_fork)) from threads),
		(select count(*) from turns), (select count(*) from tool_calls)`
	db, err := m.lake.Open(t.Context())
	m.check(err)
	defer db.Close()
	before, err := db.Table(t.Context(), everything)
	m.check(err)

	plan := m.forget(lake.Choice{Sessions: []string{"sec"}})
	if fmt.Sprint(plan.Sessions, plan.Forks, plan.Origins) != "[secret] [fork] [origin]" {
		t.Errorf("plan: %+v", plan)
	}
	m.expectNoTrace("swordfish")
	m.expectText("marlin", "tuna")
	m.expect(everything, before.Rows[0])
	m.expect("select count(*) from read_parquet("+duck.Literal(m.lake.Archive.Path("tables/*/*"))+", union_by_name = true) t where t::varchar like '%swordfish%'", row{0})

	// The sources still hold it all, grow, are forked again, and are read afresh.
	m.Append(secret.Path, "\n")
	later := []fields{secret.Prompt("swordfish again"), secret.Reply(response{Output: 600000}).With(fields{"requestSessionId": "secret"})}
	m.request.Sizes.Piece = 2000
	m.Session("late").Copy(later...)
	m.check(os.RemoveAll(m.lake.Archive.Path(archive.TablesDir)))
	m.snapshot()
	m.expectNoTrace("swordfish")
	m.expect(totals, row{6, 654321})
	m.expectSound()
}

func TestForgetHasNoSourceReadAgain(t *testing.T) {
	m := newMachine(t, "desk")
	m.Session("gone").Prompt("secret")
	m.Session("kept").Prompt("hello")
	ingested(m)
	m.check(m.withoutCatalog(func(w *etl.Writer) error {
		_, err := w.Forget(t.Context(), "desk", redact.Tombstone{Sessions: []string{"gone"}}, nil)
		m.check(err)
		options, _ := m.lake.Options(m.request, w.Decisions())
		options.FoundChanges = func() { t.Error("unchanged files are read again") }
		_, err = w.Snapshot(t.Context(), options)
		return err
	}))
	m.expectNoTrace("secret")
}

func TestForgetProjectSparesItsNamesake(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	in := func(id, cwd string) *etltest.Thread { return m.Session(id, fields{"cwd": cwd}) }
	in("a", "/work/顧客").Prompt("swordfish")
	in("b", "/work/自分").Prompt("marlin") // the same folder
	in("c", "/acme").Prompt("swordfish")
	in("h", "/acmes").Prompt("cod")
	m.Write("-acme/memory/MEMORY.md", "swordfish")
	m.snapshot()
	if plan, err := m.lake.PlanErasure(t.Context(), m.request, lake.Choice{Project: "/acm"}); err == nil {
		t.Errorf("a whole path would erase the longer %q", plan.ChosenProjects)
	}
	for _, project := range []string{"顧客", "/acme"} {
		plan, err := m.lake.PlanErasure(t.Context(), m.request, lake.Choice{Project: project})
		m.check(err)
		m.check(m.erase(plan.Tombstone))
	}

	m.expectNoTrace("swordfish")

	// Forgetting is about the past: it holds for what the plan showed, and spares later work.
	m.request.Machine = "renamed"
	in("c", "/acme").Prompt("swordfish")
	m.Write("-acme/memory/MEMORY.md", "swordfish, and more")
	in("d", "/work/顧客").Prompt("haddock")
	m.Write("-work---/d/tool-results/out", "plaice")
	in("e", "/work/自分").Prompt("tuna")
	in("f", "/acme/.claude/worktrees/fix").Prompt("sole")
	m.Write("-acme/memory/later.md", "herring")
	ingested(m)
	m.expectNoTrace("swordfish")
	m.expectText("marlin", "tuna", "herring", "cod", "haddock", "plaice", "sole")
}

func TestExcludeGoesByWorkingDirectory(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	m.request.Excludes = []string{"顧客", "Clients/acme/"}
	for id, cwd := range map[string]string{"a": "/work/顧客", "c": `C:\clients\acme`} {
		session := m.Session(id, fields{"cwd": cwd})
		session.Prompt("swordfish")
		session.Subagent("x", "Explore", fields{"description": "swordfish"}).Prompt("swordfish", fields{"cwd": "/tmp"})
	}
	m.Write("C--clients-acme/memory/MEMORY.md", "swordfish")
	m.Session("b", fields{"cwd": "/work/自分"}).Prompt("marlin")
	m.Session("d").Prompt("tuna")
	m.Write(etltest.Folder+"/memory/MEMORY.md", "herring")
	ingested(m)
	m.expectNoTrace("swordfish")
	m.expectText("marlin", "tuna", "herring")

	m.request.Excludes, m.request.Includes = nil, m.request.Excludes
	ingested(m)
	m.expectRestored(m.sources())
}

func TestForgetProjectErasesWhatItsPlanShows(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	secret := m.Session("a")
	prompt := secret.Prompt("swordfish")
	api := m.Session("api", fields{"cwd": "/home/dev/shop-api"})
	api.Prompt("marlin")
	m.snapshot()
	api.Prompt("tuna", fields{"cwd": "/home/dev/shop"}) // it has changed directory
	ingested(m)
	m.Session("unarchived", fields{"cwd": "/home/dev/shop/web"}).Prompt("swordfish")
	m.Write("-elsewhere/backup/a.jsonl", prompt)
	m.Append(api.Path, fields{"type": "progress", "sessionId": "api", "data": fields{"message": prompt.With(fields{"sessionId": nil})}})

	plan := m.forget(lake.Choice{Project: "shop"})
	if fmt.Sprint(plan.Sessions, plan.Spared) != "[a unarchived] [/home/dev/shop-api]" {
		t.Errorf("it erases %v, and spares %v", plan.Sessions, plan.Spared)
	}
	m.expectNoTrace("swordfish")
	m.expectText("marlin", "tuna")
}

func TestForgetReachesLaterForksAndSparesWhatWasBorrowed(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	secret := m.Session("secret")
	m.Append(secret.Path, m.Session("older").Prompt("marlin")) // resumed, under its old session id
	secret.Prompt("swordfish")
	m.Write(etltest.Folder+"/sessions-index.json", fields{"sessionId": "secret", "firstPrompt": "swordfish"})
	ingested(m)
	m.check(m.erase(redact.Tombstone{Sessions: []string{"secret"}}))

	fork := m.Session("fork")
	fork.Copy(secret.Prompt("swordfish again"), secret.Reply(response{Output: 1}), secret.Prompt("and swordfish"))
	fork.Prompt("tuna")
	m.snapshot()
	m.expectNoTrace("swordfish")
	m.expectText("marlin", "tuna")

	// With one copy of a tombstone damaged, archiving and forgetting both go on.
	m.edit(m.segments(archive.Tombstone)[0], flipMiddle)
	m.check(os.RemoveAll(m.lake.Archive.Spare().SegmentPath("")))
	secret.Prompt("swordfish once more")
	if s := m.snapshot(); s.Files != 1 || len(s.SkippedSegments)+len(s.Mended) != 1 {
		t.Errorf("got %+v", s)
	}
	m.expect("select count(*) from lines where text like '%swordfish%'", row{0})
}

func TestOnlyAMarkAtTheStartOfAFileMeansUTF16(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	s := m.Session("secret")
	s.Prompt("hello")
	for _, junk := range []string{"\xff\xff", "\xfe\xfe", "\xff\xfe", "\xfe\xff"} {
		m.check(m.ingest())
		m.Append(s.Path, junk+"\n", s.MakeReply(response{Output: 1}, fields{"note": "swordfish"}))
	}
	m.snapshot()
	m.expect(totals, row{4, 4})
	m.forget(lake.Choice{Sessions: []string{"secret"}})
	m.expectNoTrace("swordfish")
	m.expect(totals, row{4, 4})
}
