package lake_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/redact"
)

// atEachStep spoils each step of change in turn, beginning where from says,
// on a copy of the archive, and then lets recovered see what comes of it.
func atEachStep(t *testing.T, m *machine, from func(steps []string) int, change func(*machine) error, recovered func(*machine)) {
	dry, recorder := m.clone(t), &faultFS{}
	dry.lake.Archive.FS = recorder
	dry.check(change(dry))
	first := from(recorder.steps)
	t.Logf("%d fault points", 2*(len(recorder.steps)-first))
	for step := first; step < len(recorder.steps); step++ {
		for _, fault := range []fault{failedWrite, powerCut} {
			t.Run(fmt.Sprintf("%s at %d %s", fault, step+1, recorder.steps[step]), func(t *testing.T) {
				t.Parallel()
				victim := m.clone(t)
				victim.lake.Archive.FS = &faultFS{fault: fault, at: step + 1}
				if err := change(victim); err == nil && recorder.steps[step] != "remove tmp" {
					t.Error("the fault went unreported")
				}
				victim.lake.Archive.FS = &faultFS{} // a real sync would only slow the test
				recovered(victim)
			})
		}
	}
}

func fromStart([]string) int { return 0 }

// halfArchived has one session only in the archive, one that has grown since,
// and one that is new. It returns what a restore must give in the end.
func halfArchived(t *testing.T, first func(*machine)) (*machine, map[string]string) {
	m := newMachine(t, "desk")
	m.options.Sizes.RowGroup = 1 << 20 // one worker, so that each run has the same steps
	m.options.Sizes.Segment = 1
	expired, grown := m.Session("expired"), m.Session("grown")
	expired.Prompt("swordfish")
	expired.Reply(response{Output: 1})
	grown.Reply(response{Output: 20})
	first(m)
	grown.Reply(response{Output: 300})
	m.Session("new").Reply(response{Output: 4000})
	want := m.sources()
	m.Remove(expired.Path)
	return m, want
}

// expectLevel checks raw/ and tables/, and that no byte is archived twice.
func (m *machine) expectLevel(want map[string]string) {
	m.t.Helper()
	findings, err := etl.Verify(m.t.Context(), m.lake.Archive)
	if m.check(err); !findings.IsSound() {
		m.t.Fatalf("not sound: %+v", findings)
	}
	var surplus int64
	for _, entry := range m.reader().Index.Entries() {
		surplus += entry.Length
	}
	for _, content := range want {
		surplus -= int64(len(content))
	}
	if m.expectRestored(want); surplus != 0 {
		m.t.Errorf("%d bytes too many are archived", surplus)
	}
}

func ingested(m *machine) { m.check(m.ingest()) }

func TestSnapshotSurvivesEveryFault(t *testing.T) {
	t.Parallel()
	m, want := halfArchived(t, func(m *machine) {
		for i := range 12 { // enough small runs that the next one merges their tables
			m.Write(fmt.Sprint("-p/memory/", i), "note")
			ingested(m)
		}
	})
	atEachStep(t, m, fromStart, (*machine).ingest, func(m *machine) {
		ingested(m)
		m.expectLevel(want)
	})
}

func TestPublishingSurvivesEveryFault(t *testing.T) {
	t.Parallel()
	m, _ := halfArchived(t, func(m *machine) { m.snapshot() })
	afterTables := func(steps []string) int { return slices.Index(steps, "rename tmp "+lake.CatalogName) - 2 }
	snapshot := func(m *machine) error {
		_, _, err := m.lake.Snapshot(m.t.Context(), m.options)
		return err
	}
	atEachStep(t, m, afterTables, snapshot, func(m *machine) {
		m.expect("select sum(output_tokens) in (21, 4321) from requests", row{true}) // never half a run
		m.snapshot()
		m.expect(totals, row{4, 4321})
	})
}

func TestForgetSurvivesEveryFault(t *testing.T) {
	t.Parallel()
	m, _ := halfArchived(t, ingested)
	ingested(m)
	forget := func(m *machine) error {
		return m.withoutCatalog(func(w *etl.Writer) error {
			return w.Forget(m.t.Context(), "desk", redact.Tombstone{Sessions: []string{"expired"}}, nil)
		})
	}
	done := m.clone(t)
	done.check(forget(done))
	want, _ := done.restore(false)
	segmentsBefore := len(m.segments())
	atEachStep(t, m, fromStart, forget, func(m *machine) {
		if len(m.segments()) == segmentsBefore {
			m.check(forget(m)) // it failed before the tombstone, and said so
		}
		m.expectRestored(want)
		ingested(m)
		m.expectLevel(want)
		m.expectNoTrace("swordfish")
	})
}

func TestMergeSurvivesEveryFault(t *testing.T) {
	t.Parallel()
	m, want := halfArchived(t, ingested)
	other := m.clone(t)
	ingested(other)
	merge := func(m *machine) error {
		segments, _, err := etl.Lacking(m.t.Context(), m.lake.Archive, other.lake.Archive)
		m.check(err)
		return m.withoutCatalog(func(w *etl.Writer) error {
			_, err := w.Merge(m.t.Context(), other.lake.Archive, segments)
			return err
		})
	}
	atEachStep(t, m, fromStart, merge, func(m *machine) {
		m.check(merge(m))
		m.expectLevel(want)
	})
}

func TestOrderOfSyncsAndRenames(t *testing.T) {
	t.Parallel()
	m, _ := halfArchived(t, func(m *machine) { m.snapshot() })
	record := func(change func()) string {
		recorder := &faultFS{}
		m.lake.Archive.FS = recorder
		change()
		steps := slices.DeleteFunc(recorder.steps, func(step string) bool {
			return strings.HasSuffix(step, " tmp") && !strings.HasPrefix(step, "sync")
		})
		return strings.Join(slices.Compact(steps), "; ")
	}
	const (
		segment = "sync tmp; rename tmp raw; syncdir raw; "
		tables  = "rename tmp " + archive.TablesDir
		catalog = "; sync tmp; rename tmp cclake.duckdb; syncdir ; " + tables
	)
	if got, want := record(func() { m.snapshot() }), segment+tables+catalog; got != want {
		t.Errorf("snapshot:\n got %s\nwant %s", got, want)
	}
	// The tombstone twice, then the redacted copy, and only then the original goes.
	got := record(func() { m.forget(lake.Choice{Sessions: []string{"expired"}}) })
	if want := segment + segment + segment + "remove raw; syncdir raw; " + tables + "; remove tables" + catalog; got != want {
		t.Errorf("forget:\n got %s\nwant %s", got, want)
	}
}
