package lake_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/schema/schematest"
)

func TestRewriteOfTheSameSizeAndTimeIsANewVersion(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	m.Write("-p/a.jsonl", "first\n")
	ingested(m)
	m.edit(filepath.Join(m.Dir, "-p/a.jsonl"), func([]byte) []byte { return []byte("other\n") })
	ingested(m)
	if got, result := m.restore(false); got["-p/a.jsonl"] != "other\n" || result.WithOtherVersions != 1 {
		t.Errorf("got %q, %+v", got, result)
	}
	if got, _ := m.restore(true); !slices.Equal(slices.Sorted(maps.Values(got)), []string{"first\n", "other\n"}) {
		t.Errorf("all versions: %q", got)
	}
}

func TestKnownBytesAreNotArchivedAgain(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	m.Session("a").Reply(response{Output: 1})
	ingested(m)
	before := m.segments()
	m.edit(filepath.Join(m.Dir, etltest.Folder, "a.jsonl"), func(same []byte) []byte { return same })
	ingested(m)
	if !slices.Equal(m.segments(), before) {
		t.Error("a touched file added a segment")
	}
	m.request.Machine = "renamed"
	m.Session("a").Reply(response{Output: 20})
	ingested(m)
	m.expectInSync(m.sources())
}

func TestALineOverTheLimitIsKeptAndReported(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	a := m.Session("a")
	a.Reply(response{Output: 1}, fields{"long": strings.Repeat("x", int(small.Line)-1000)})
	long := string(etltest.Encode(a.MakeReply(response{Output: 20}, fields{"long": strings.Repeat("x", 2*int(small.Line))})))
	m.Append(a.Path, long[:8000])
	ingested(m)
	m.Append(a.Path, long[8000:])
	a.Reply(response{Output: 300})
	if summary := m.snapshot(); summary.UnreadLines != 1 {
		t.Errorf("summary: %+v", summary)
	}
	m.expect(totals, row{2, 301})
	m.expect("select line_number, problem from unread_lines", row{2, "longer than 128 MiB"})
	m.expectRestored(m.sources())
}

func TestOddNamesAndPrivacy(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	m.lake = lake.At(filepath.Join(t.TempDir(), "it's [a]*? k=v 記録"))
	if err := os.WriteFile(filepath.Join(m.Dir, "caf\xe9"), nil, 0o600); err != nil {
		t.Log("this file system has only valid names")
	}
	for output := range 2 { // a build, and an update
		m.Session("a").Reply(response{Output: output})
		m.snapshot()
	}
	m.expect("select count(*), (select count(*) from lines) from requests", row{2, 2})
	if _, result := m.restore(false); result.Files != len(m.sources()) {
		t.Errorf("result: %+v", result)
	}
	m.check(filepath.Walk(m.lake.Archive.Dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestWritersQueueAndReadersDoNot(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	m.Session("a").Reply(response{Output: 1})
	m.snapshot()
	shell, err := m.lake.Open(t.Context())
	m.check(err)
	defer shell.Close()

	m.Session("b").Reply(response{Output: 20})
	var writers sync.WaitGroup
	for range 3 {
		writers.Go(func() {
			if _, err := m.lake.Snapshot(t.Context(), m.request); err != nil {
				t.Error(err)
			}
		})
	}
	m.expect("select sum(output_tokens) in (1, 21) from requests", row{true})
	writers.Wait()
	schematest.Expect(t, shell, "select count(*), (select count(*) from lines) from requests", row{1, 1})
	m.expect(totals, row{2, 21})
	m.expectInSync(m.sources())
}

func TestSmallRunsDoNotPileUp(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	for i := range 30 {
		m.Session(fmt.Sprint("s", i%4)).Reply(response{Output: 1})
		ingested(m)
	}
	expectFiles := func(most int) {
		if files, _ := filepath.Glob(m.lake.Archive.Path("tables/usage/*")); len(files) > most {
			t.Errorf("%d files in one table", len(files))
		}
	}
	expectFiles(13)
	m.check(os.RemoveAll(m.lake.Archive.Path("tables")))
	ingested(m)
	expectFiles(1)
	m.snapshot()
	m.expect(totals, row{30, 30})
	m.expectSound()
}

func TestUpdatesGiveWhatAFullBuildDoes(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	origin, fork, other := m.Session("origin"), m.Session("fork"), m.Session("other")
	paid := origin.Reply(response{Output: 1})
	fork.Copy(paid.With(fields{"requestSessionId": "origin"}))
	leaf := origin.MakeReply(response{Output: 20})
	for _, step := range []func(){
		func() { m.Append(other.Path, fields{"type": "summary", "summary": "Early", "leafUuid": leaf["uuid"]}) },
		func() { m.Append(origin.Path, leaf) },
		func() { other.Copy(leaf) },
		func() { fork.Reply(response{Output: 300}) },
	} {
		step()
		m.snapshot()
	}
	m.expect("select session_id, output_tokens, forked_from_session_id, title from sessions where requests > 0 order by 2",
		row{"origin", 21, nil, "Early"}, row{"fork", 300, "origin", nil})
	m.expectSound()
}

func TestACatalogThatOutgrowsItsMemoryIsStillBuilt(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	m.lake.DraftMegabytes = 4
	for output := range 2 { // a build, and an update
		m.Session("a").Reply(response{Output: output})
		m.snapshot()
	}
	m.expect(totals, row{2, 1})
	m.expectSound()
}
