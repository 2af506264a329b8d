package lake_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/source"
)

// inThreeSegments archives the sessions a, b and c one by one, and returns their segments.
func inThreeSegments(t *testing.T, m *machine) (segments []string) {
	for _, id := range []string{"a", "b", "c"} {
		m.Session(id).Prompt("text of " + id)
		ingested(m)
		segments = append(segments, slices.DeleteFunc(m.segments(archive.SourceBytes), func(path string) bool { return slices.Contains(segments, path) })...)
	}
	if len(segments) != 3 {
		t.Fatalf("segments: %v", segments)
	}
	return segments
}

// bareCopy returns a machine whose archive is a copy of raw/ alone.
func (m *machine) bareCopy() *machine {
	heir := &machine{m.History, m.t, newLake(m.t), m.request}
	m.check(os.CopyFS(heir.lake.Archive.Path(archive.RawDir), os.DirFS(m.lake.Archive.Path(archive.RawDir))))
	return heir
}

func (m *machine) expectProblems(n int) {
	m.t.Helper()
	if f, skipped := m.verifyRaw(), m.reader().Skipped; len(f.Damage) != n || len(skipped) != n {
		m.t.Fatalf("want %d problems, got %+v and %v", n, f.Damage, skipped)
	}
}

func (m *machine) repairRaw() {
	m.t.Helper()
	m.check(m.withoutCatalog(func(w *etl.Writer) error { return errors.Join(w.Repair(m.t.Context()), w.AcceptLosses(m.t.Context())) }))
}

func TestALossStaysOnRecordUntilItIsAcceptedOrMadeUpFor(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	last := inThreeSegments(t, m)[2] // which no gap can show
	want, backup := m.sources(), m.bareCopy()
	putBack := m.expire()
	m.check(os.Remove(last))
	m.expectProblems(1)
	ingested(m)
	m.check(os.RemoveAll(m.lake.Archive.Path(archive.TablesDir)))
	ingested(m)
	m.expectProblems(1)

	heir := m.bareCopy()
	heir.expectProblems(1)
	heir.repairRaw()
	if f := heir.bareCopy().verifyRaw(); !f.IsSound() || fmt.Sprint(f.KnownLosses) != "["+etltest.Folder+"/c.jsonl]" {
		t.Errorf("findings: %+v", f)
	}

	merged := m.clone(t)
	merged.check(merged.takeIn(backup.lake.Archive))
	merged.expectInSync(want)
	putBack()
	ingested(m)
	m.expectInSync(want)
}

func TestAGapIsALossUnlessItIsStillBeingSynced(t *testing.T) {
	t.Parallel()
	laptop := newMachine(t, "laptop")
	segments := inThreeSegments(t, laptop)
	content, err := os.ReadFile(segments[1])
	laptop.check(errors.Join(err, os.Remove(segments[1])))
	laptop.bareCopy().expectProblems(1)

	desk := newMachine(t, "desk")
	ingested(desk)
	desk.check(os.CopyFS(desk.lake.Archive.Path(archive.RawDir), os.DirFS(laptop.lake.Archive.Path(archive.RawDir))))
	ingested(desk)
	desk.expectProblems(0)
	for problems, content := range slices.Backward([][]byte{content, halve(content)}) {
		desk.check(os.WriteFile(desk.lake.Archive.SegmentPath(filepath.Base(segments[1])), content, 0o600))
		ingested(desk)
		desk.expectProblems(problems)
	}
	desk.expectInSync(laptop.sources())
}

func TestAnOlderRawBringsNothingForgottenBack(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	inThreeSegments(t, m)
	older := m.bareCopy()
	m.request.Excludes = []string{"acme"}
	ingested(m)
	m.check(m.erase(redact.Tombstone{Sessions: []string{"b"}}))
	want, _ := m.restore(false)

	raw := m.lake.Archive.Path(archive.RawDir)
	m.check(errors.Join(os.RemoveAll(raw), os.RemoveAll(m.lake.Archive.Path(archive.TablesDir)), os.Rename(older.lake.Archive.Path(archive.RawDir), raw)))
	m.expectRestored(want)
	m.request.Excludes = nil
	m.Session("d", fields{"cwd": "/acme"}).Prompt("text of b")
	ingested(m)
	m.expectNoTrace("text of b")
	m.expectInSync(want)
}

func TestMendingFromTheSourcesErasesAgain(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "desk")
	inThreeSegments(t, m)
	m.check(m.erase(secretOf(t, "text of b")))
	want, _ := m.restore(false)
	for _, path := range m.segments(archive.SourceBytes) {
		m.edit(path, halve)
	}
	m.Move(etltest.Folder+"/a.jsonl", "-moved/a.jsonl")
	m.check(m.withoutCatalog(func(*etl.Writer) error { return nil }))
	m.expectNoTrace("text of b")
	m.expectInSync(want)
}

func TestASharedMirrorMixesNoArchives(t *testing.T) {
	t.Parallel()
	work, private, mirror := newMachine(t, "desk"), newMachine(t, "desk"), t.TempDir()
	work.request.Mirror, private.request.Mirror = mirror, mirror
	private.Session("diary").Prompt("swordfish")
	for _, m := range []*machine{private, work, work} {
		ingested(m)
	}
	work.expectNoTrace("swordfish")
}

func TestEachSnapshotChecksWhatWasReadLongestAgo(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	m.request.Sizes = etl.Sizes{Limits: source.Limits{Piece: 1 << 20, Line: 1 << 20}, RowGroup: 1 << 20, Segment: 1 << 20}
	noise := make([]byte, 24<<20) // a run and a half
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	m.Write("-p/s/tool-results/noise", string(noise))
	ingested(m)
	for _, path := range m.segments(archive.SourceBytes) {
		m.edit(path, flipMiddle)
	}
	for _, want := range []int{8, 0} {
		ingested(m)
		if damaged := slices.DeleteFunc(names(m.segments()), m.lake.Archive.HasHash); len(damaged) != want {
			t.Fatalf("%d segments are still damaged, want %d", len(damaged), want)
		}
	}
}
