package lake_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/redact"
)

func (m *machine) merge(from *machine) int {
	m.t.Helper()
	result, err := m.lake.Merge(m.t.Context(), from.lake.Archive.Dir)
	m.check(err)
	return result.Added
}

func names(paths []string) (bases []string) {
	for _, path := range paths {
		bases = append(bases, filepath.Base(path))
	}
	return bases
}

func TestMergeInEitherOrder(t *testing.T) {
	slow(t)
	desk, laptop := newMachine(t, "desk"), newMachine(t, "laptop")
	shared := desk.Session("shared")
	first := shared.Reply(response{Output: 1})
	desk.Session("secret").Prompt("swordfish")
	ingested(desk)

	// The laptop has both sessions too, has gone on with one, and moved it.
	for path, content := range desk.sources() {
		laptop.Write(path, content)
	}
	ingested(laptop)
	laptop.Remove(shared.Path)
	laptop.Write("-moved/shared.jsonl", first, shared.MakeReply(response{Output: 20}))
	ingested(laptop)
	laptop.check(laptop.erase(redact.Tombstone{Sessions: []string{"secret"}}))
	want, _ := laptop.restore(false)

	deskBefore := desk.clone(t)
	if desk.merge(laptop) == 0 || laptop.merge(deskBefore) == 0 || laptop.merge(deskBefore) != 0 || desk.merge(laptop) != 0 {
		t.Error("a first merge must add segments, and a second none")
	}
	if a, b := names(desk.segments()), names(laptop.segments()); !slices.Equal(a, b) {
		t.Errorf("raw/ differs:\n%v\n%v", a, b)
	}
	for _, m := range []*machine{desk, laptop} {
		m.expect("select machine, output_tokens from requests order by 2", row{"desk", 1}, row{"laptop", 20})
		m.expectRestored(want)
		m.expectNoTrace("swordfish")
	}
	desk.expectSound()

	// A sync tool brings the original back, beside a transfer in progress and a conflict copy.
	original := deskBefore.segments(archive.SourceBytes)[0]
	content, err := os.ReadFile(original)
	desk.check(err)
	name := filepath.Base(original)
	for _, copied := range []string{name, "." + name + ".Xa3", name[:len(name)-8] + ".sync-conflict-1.parquet"} {
		desk.check(os.WriteFile(desk.lake.Archive.Path("raw", copied), content, 0o600))
	}
	if outcome := desk.snapshot(); len(outcome.Strays) != 2 || len(outcome.SkippedSegments) != 0 {
		t.Errorf("outcome: %+v", outcome)
	}
	if a, b := names(desk.segments()), names(laptop.segments()); !slices.Equal(a, b) {
		t.Errorf("the original has stayed:\n%v\n%v", a, b)
	}
}
