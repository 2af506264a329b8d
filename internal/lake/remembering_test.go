package lake_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/internal/lake"
)

func (m *machine) link(target, path string) {
	m.t.Helper()
	m.check(os.MkdirAll(filepath.Dir(filepath.Join(m.Dir, path)), 0o700))
	if err := os.Symlink(filepath.Join(m.Dir, target), filepath.Join(m.Dir, path)); err != nil {
		m.t.Skip("no links:", err)
	}
}

func TestExcludesOutlastALinkASweepAndACopy(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	m.Write("../data/acme/README", "")
	m.link("../data/acme", "../acme")
	real, err := filepath.EvalSymlinks(filepath.Join(m.Dir, "../data/acme"))
	m.check(err)
	m.request.Excludes = []string{filepath.Join(m.Dir, "../acme") + "/", "clients/*-eu", "lifted"}
	m.Write("custom/a.jsonl", m.Session("a", fields{"cwd": "/clients/bolt-eu"}).Make("user", fields{"message": "swordfish"}))
	m.Write("custom/memory/MEMORY.md", "swordfish")
	m.Session("b", fields{"cwd": "/clients/bolt-us"}).Prompt("marlin")
	ingested(m)
	m.request.Excludes, m.request.Includes = nil, []string{"lifted"}
	ingested(m)

	m.request.Includes = nil
	m.Remove("../acme")
	m.Remove("custom/a.jsonl")
	m.Write("custom/memory/MEMORY.md", "more swordfish")
	m.Session("c", fields{"cwd": real + ".worktrees/fix"}).Prompt("swordfish")
	m.Session("d", fields{"cwd": "/lifted"}).Prompt("tuna")
	for _, m := range []*machine{m.bareCopy(), m} {
		ingested(m)
		m.expectNoTrace("swordfish")
		m.expectNoTrace("bolt-eu")
		m.expectText("marlin", "tuna")
	}
}

func TestOnlyProjectsAndSessionsAreFollowedWhole(t *testing.T) {
	t.Parallel()
	const id = "aaaaaaaa-0000-4000-8000-000000000000"
	m := newMachine(t, "desk")
	m.lake = lake.At(filepath.Join(m.Dir, "-p", "archive"))
	m.request.Mirror = filepath.Join(m.Dir, "-p", "mirror")
	for _, path := range []string{"repo/.env", "repo/data.jsonl", "repo/old/" + id + ".jsonl", "project/notes.txt", "session/tool-results/out", "one.jsonl"} {
		m.Write("../"+path, "{}\n")
	}
	for path, target := range map[string]string{
		"-p/memory": "repo", "-p/repo": "repo", "-p/env": "repo/.env", "-q": "project", "-p/" + id: "session", "-p/s.jsonl": "one.jsonl",
	} {
		m.link("../"+target, path)
	}
	ingested(m)
	ingested(m)
	got, _ := m.restore(false)
	want := []string{"-p/" + id + "/tool-results/out", "-p/repo/old/" + id + ".jsonl", "-p/s.jsonl", "-q/notes.txt"}
	if paths := slices.Sorted(maps.Keys(got)); !slices.Equal(paths, want) {
		t.Errorf("archived %q, want %q", paths, want)
	}
	if links := m.Sources()[0].List().Links; len(links) != 4 {
		t.Errorf("links: %q", links)
	}
}

func TestATextIsErasedInEveryForm(t *testing.T) {
	t.Parallel()
	const secret = `sk"sword/fish-é`
	m := newMachine(t, "desk")
	s := m.Session("s")
	write := func(round string) {
		s.Prompt("marlin")
		s.Prompt("use " + secret)
		s.Prompt(string(etltest.Encode(fields{"quoted": secret})))
		s.Reply(response{Output: 1}, fields{"gitBranch": "fix-" + secret})
		m.Append(s.Path, `{"type":"note","text":"sk\"sword\/fish-\u00e9"}`+"\n", `{"torn":"`+secret+"\n")
		m.Write(etltest.Folder+"/memory/"+round+".md", secret)
		m.Write(etltest.Folder+"/s/tool-results/"+round, strings.Repeat(".", int(small.Piece)-7), secret) // across two pieces
		m.Write(etltest.Folder+"/memory/sk-catfish-"+round, "tuna")
	}
	write("first")
	m.Write("../history.jsonl", fields{"display": secret})
	ingested(m)
	plan, err := m.lake.PlanTextErasure(t.Context(), m.request, secret)
	if err != nil || len(plan.Matches) != 3 || plan.Matches[1].Lines != 5 || len(plan.ClientCopies) != 4 {
		t.Errorf("plan %v, copies %q, error %v", plan.Matches, plan.ClientCopies, err)
	}
	m.check(errors.Join(m.erase(plan.Tombstone), m.erase(secretOf(t, "sk-catfish"))))
	write("second")
	m.snapshot()
	for _, part := range []string{"swor", "fish"} {
		if text := textIn(t, m.lake.Archive); strings.Contains(text, part) {
			t.Errorf("%q is in %s", part, text)
		}
	}
	m.expectNoTrace("catfish")
	m.expectText("marlin", "tuna")
	m.expect(totals, row{2, 2})
}

func TestARestoreGoesOnWhileAForgetReplacesItsSegments(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	m.Session("kept").Prompt("marlin")
	m.Session("secret").Prompt("swordfish")
	ingested(m)
	reader, dir := m.reader(), t.TempDir()
	fetch := func(ctx context.Context, entries []*archive.Entry, visit func(int, []byte, error) error) error {
		m.check(m.erase(redact.Tombstone{Sessions: []string{"secret"}}))
		return reader.Fetch(ctx, entries, visit)
	}
	result, err := restore.Write(t.Context(), dir, reader.Index, fetch, restore.Choose(reader.Index), false)
	if want, _ := m.restore(false); err != nil || len(result.Failed) > 0 || !maps.Equal(etltest.Tree(t, dir), want) {
		t.Errorf("got %q after %+v, %v", etltest.Tree(t, dir), result, err)
	}
}

func TestRestoreTakesTheLatestVersionAfterANewName(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	for i, text := range []string{"the first and longest", "second, shorter", "third"} {
		m.request.Machine = fmt.Sprint("name ", i%2)
		m.Write("-p/memory/MEMORY.md", text)
		ingested(m)
		m.expectRestored(m.sources())
	}
}
