package lake_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/redact"
)

// The frozen archive must never be made again: it stands for what users have
// stored. It has an append in mid-line, a rewrite, a move, a subagent, an empty
// and a binary file, git history and a tombstone.
func TestFormat1StillOpens(t *testing.T) {
	slow(t)
	frozen := filepath.Join("..", "..", "testdata", "format-1")
	m := newMachine(t, "heir")
	m.check(os.CopyFS(m.lake.Archive.Path(archive.RawDir), os.DirFS(filepath.Join(frozen, archive.RawDir))))
	m.expectRestored(etltest.Tree(t, filepath.Join(frozen, "projects")))

	m.snapshot()
	m.expect("select count(*), sum(output_tokens), sum(cost_usd) from requests", row{6, 654321, 6000*4e-6 + 654321*20e-6})
	m.expect("select agent_type, instruction_chars from threads where session_id = 's1' order by depth", row{"main", 23}, row{"Explore", 0})
	m.expect("select text from messages where session_id in ('s1', 's3') order by sent_at",
		row{"Hello."}, row{"Half written."}, row{"規則"})
	m.expectSound()

	m.Session("s3").Prompt("swordfish")
	ingested(m)
	m.expectNoTrace("swordfish")
}

// beginInFormat1 makes the archive one that the first release wrote: the frozen
// one, with the notes in tables/ that it kept of its sources and excludes, and
// with the projects that this machine told it to forget.
func (m *machine) beginInFormat1(forgotten ...string) {
	a := m.lake.Archive
	m.check(os.CopyFS(a.Path(archive.RawDir), os.DirFS(filepath.Join("..", "..", "testdata", "format-1", archive.RawDir))))
	unlock, err := a.Lock(m.t.Context(), nil)
	m.check(err)
	defer unlock()
	seen := fields{m.Dir: fields{"Options": fmt.Sprintf("%q %q", m.request.Machine, []string{"clients/"})}}
	m.check(a.Replace(a.Path("tables/manifest.json"), etltest.Encode(fields{"Extractor": 1, "Seen": seen})))
	m.check(a.Replace(a.Path("tables/catalog.json"), etltest.Encode(fields{"Excludes": []string{"clients/"}})))
	for machine, projects := range map[string][]string{m.request.Machine: forgotten, "another": {"/theirs"}} {
		row := redact.Tombstone{Projects: projects}.Row()
		row.Machine, row.ArchivedAt = machine, time.Now()
		writer, err := a.NewSegment()
		m.check(err)
		m.check(writer.WriteGroup(archive.GroupOf([]archive.Row{row})))
		_, err = writer.Commit(row.ArchivedAt, archive.Label{})
		m.check(err)
	}
}

// upgradable returns an archive of format 1 whose next snapshot is unattended.
func upgradable(t *testing.T) *machine {
	m := newMachine(t, "desk")
	m.beginInFormat1("/acme")
	m.request.Sources, m.request.IsUnattended = nil, true
	for id, cwd := range map[string]string{"a": "/acme", "b": "/acme/.claude/worktrees/fix", "c": "/clients/bolt"} {
		m.Session(id, fields{"cwd": cwd}).Prompt("swordfish")
	}
	m.Write("-acme/memory/MEMORY.md", "swordfish")
	m.Session("d", fields{"cwd": "/acme/web"}).Prompt("marlin")
	m.Session("e", fields{"cwd": "/theirs"}).Prompt("tuna")
	return m
}

func TestAnUpgradeKeepsSourcesExcludesAndWhatWasForgotten(t *testing.T) {
	t.Parallel()
	m := upgradable(t)
	for range 2 {
		ingested(m)
		m.expectNoTrace("swordfish")
		m.expectText("marlin", "tuna", "Half written.")
		m.check(os.RemoveAll(m.lake.Archive.Path(archive.TablesDir)))
	}
	m.request.Includes = []string{"/acme"}
	ingested(m)
	m.expectText("swordfish")
}

// This frozen archive has decisions, tombstones of a project and of a text, and an accepted loss.
func TestFormat2StillOpens(t *testing.T) {
	slow(t)
	frozen := filepath.Join("..", "..", "testdata", "format-2")
	m := newMachine(t, "heir")
	m.check(os.CopyFS(m.lake.Archive.Path(archive.RawDir), os.DirFS(filepath.Join(frozen, archive.RawDir))))
	m.expectRestored(etltest.Tree(t, filepath.Join(frozen, "projects")))

	m.Session("s2").Prompt("sk-marlin")
	m.Session("new").Prompt("use sk-swordfish")
	m.Session("client", fields{"cwd": "/home/dev/clients/bolt"}).Prompt("sk-marlin")
	if s := m.snapshot(); s.Adopted == nil || len(s.SkippedSegments) > 0 {
		t.Errorf("got %+v", s)
	}
	m.expect(totals, row{3, 321})
	m.expectNoTrace("sk-swordfish")
	m.expectNoTrace("sk-marlin")
	if f := m.verifyRaw(); !f.IsSound() || fmt.Sprint(f.KnownLosses) != "[-home-dev-shop/lost.jsonl]" {
		t.Errorf("findings: %+v", f)
	}
}
