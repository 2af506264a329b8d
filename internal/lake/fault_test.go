package lake_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/internal/lake"
)

// atEachStep spoils the steps of change in turn, those that isTried picks
// and each time on a copy of the archive. Then recovered sees what comes of it,
// once for each state that the faults leave.
func atEachStep(t *testing.T, m *machine, isTried func(steps []string, i int) bool, change func(*machine) error, recovered func(*machine)) {
	dry, recorder := m.clone(t), &faultFS{}
	dry.lake.Archive.FS = recorder
	dry.check(change(dry))
	var states sync.Map
	for _, point := range recorder.faultPoints() {
		if !isTried(recorder.steps, point.at-1) {
			continue
		}
		step := recorder.steps[point.at-1]
		t.Run(fmt.Sprintf("%s at %d %s", point.fault, point.at, step), func(t *testing.T) {
			t.Parallel()
			victim, disk := m.clone(t), &faultFS{faultPoint: point}
			victim.lake.Archive.FS = disk
			// Clearing tmp/ at the end is left to the next writer if it fails.
			if err := change(victim); err == nil && disk.spoilt != "remove tmp" && disk.spoilt != "remove mirror/tmp" {
				t.Errorf("the fault in %q went unreported", disk.spoilt)
			}
			if _, isKnown := states.LoadOrStore(fmt.Sprint(point.fault, disk.changes), true); !isKnown {
				victim.lake.Archive.FS = &faultFS{}
				recovered(victim)
			}
		})
	}
}

func allSteps([]string, int) bool { return true }

// halfArchived has one session only in the archive, one that has grown since,
// and one that is new. It returns what a restore must give in the end.
func halfArchived(t *testing.T, first func(*machine)) (*machine, map[string]string) {
	m := newMachine(t, "desk")
	m.request.Sizes.RowGroup = 1 << 20 // one worker, so that each run has the same steps
	m.request.Sizes.Segment = 1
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

// expectInSync checks raw/ and tables/, and that no byte is archived twice.
func (m *machine) expectInSync(want map[string]string) {
	m.t.Helper()
	if findings := m.verifyRaw(); !findings.IsSound() {
		m.t.Fatalf("not sound: %+v", findings)
	}
	var surplus int64
	for _, entry := range m.reader().Index.Entries() {
		surplus += entry.Length
	}
	for _, content := range want {
		surplus -= int64(len(content))
	}
	m.expectRestored(want)
	if surplus != 0 {
		m.t.Errorf("%d bytes too many are archived", surplus)
	}
}

func ingested(m *machine) { m.check(m.ingest()) }

func TestSnapshotSurvivesEveryFault(t *testing.T) {
	slow(t)
	m, want := halfArchived(t, func(m *machine) {
		for i := range 12 { // enough small runs that the next one merges their tables
			m.Write(fmt.Sprint("-p/memory/", i), "note")
			ingested(m)
		}
	})
	atEachStep(t, m, allSteps, (*machine).ingest, func(m *machine) {
		ingested(m)
		m.expectInSync(want)
	})
}

func TestPublishingSurvivesEveryFault(t *testing.T) {
	slow(t)
	m, _ := halfArchived(t, func(m *machine) { m.snapshot() })
	// The catalog's sync, rename and sync, and the stamp's rename. The steps between are those of any change.
	publishing := func(steps []string, i int) bool {
		rename := slices.Index(steps, "rename tmp "+lake.CatalogName)
		return rename-1 <= i && i <= rename+1 || i >= len(steps)-2
	}
	snapshot := func(m *machine) error {
		_, err := m.lake.Snapshot(m.t.Context(), m.request)
		return err
	}
	atEachStep(t, m, publishing, snapshot, func(m *machine) {
		m.expect("select sum(output_tokens) in (21, 4321) from requests", row{true}) // never half a run
		m.snapshot()
		m.expect(totals, row{4, 4321})
	})
}

func TestForgetSurvivesEveryFault(t *testing.T) {
	slow(t)
	m, _ := halfArchived(t, ingested)
	ingested(m)
	forget := func(m *machine) error {
		return m.erase(redact.Tombstone{Sessions: []string{"expired"}})
	}
	done := m.clone(t)
	done.check(forget(done))
	want, _ := done.restore(false)
	atEachStep(t, m, allSteps, forget, func(m *machine) {
		if len(m.segments(archive.Tombstone)) == 0 {
			m.check(forget(m)) // it failed before the tombstone, and said so
		}
		m.expectRestored(want)
		ingested(m)
		m.expectInSync(want)
		m.expectNoTrace("swordfish")
	})
}

func TestMergeSurvivesEveryFault(t *testing.T) {
	slow(t)
	m, want := halfArchived(t, ingested)
	other := m.clone(t)
	ingested(other)
	merge := func(m *machine) error { return m.takeIn(other.lake.Archive) }
	atEachStep(t, m, allSteps, merge, func(m *machine) {
		m.check(merge(m))
		m.expectInSync(want)
	})
}

// inMirror is a place for a mirror within the archive's folder, where clone copies it too.
func (m *machine) inMirror() *archive.Archive { return archive.At(m.lake.Archive.Path("mirror")) }

func TestDecisionsAndTheMirrorSurviveEveryFault(t *testing.T) {
	slow(t)
	m, want := halfArchived(t, ingested)
	m.Session("client", fields{"cwd": "/acme"}).Prompt("marlin")
	m.request.Excludes = []string{"acme"}
	ingested(m)
	m.request.Excludes = nil
	decide := func(m *machine) error {
		m.request.Mirror = m.inMirror().Dir
		return m.ingest()
	}
	atEachStep(t, m, allSteps, decide, func(m *machine) {
		m.check(decide(m))
		m.expectInSync(want)
		if got := names(m.segments()); !slices.Equal(got, slices.Sorted(maps.Keys(etltest.Tree(m.t, m.inMirror().Path(archive.RawDir))))) {
			m.t.Errorf("the mirror differs from %v", got)
		}
		heir := m.bareCopy()
		heir.request.Mirror = ""
		if d := heir.reader().Decisions(); len(d.Excludes) != 1 || d.Mirror != m.inMirror().Dir {
			m.t.Errorf("raw/ has the decisions %+v", d)
		}
	})
}

func TestForgettingInTheMirrorSurvivesEveryFault(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	m.Session("secret").Prompt("swordfish")
	ingested(m)
	m.check(os.CopyFS(m.inMirror().Path(archive.RawDir), os.DirFS(m.lake.Archive.Path(archive.RawDir))))
	m.check(m.erase(redact.Tombstone{Sessions: []string{"secret"}}))
	want, _ := m.restore(false)
	catchUp := func(m *machine) error {
		m.request.Mirror = m.inMirror().Dir
		return m.ingest()
	}
	inMirror := func(steps []string, i int) bool { return i >= slices.Index(steps, "mkdir mirror/tmp") }
	atEachStep(t, m, inMirror, catchUp, func(m *machine) {
		m.check(catchUp(m))
		m.lake = lake.At(m.inMirror().Dir)
		m.expectNoTrace("swordfish")
		m.expectInSync(want)
	})
}

func TestMendingSurvivesEveryFault(t *testing.T) {
	slow(t)
	m := newMachine(t, "desk")
	segments := inThreeSegments(t, m)
	m.edit(m.segments(archive.Decisions)[0], flipMiddle) // which has a spare
	m.edit(segments[0], halve)                           // which the sources have
	m.edit(segments[1], halve)                           // which is lost
	m.Remove(etltest.Folder + "/b.jsonl")
	want := m.sources()
	atEachStep(t, m, allSteps, (*machine).ingest, func(m *machine) {
		ingested(m)
		m.expectRestored(want)
		if f := m.verifyRaw(); len(f.Damage) != 1 || fmt.Sprint(f.Damage[0].Paths, f.Derived) != "["+etltest.Folder+"/b.jsonl] []" {
			m.t.Errorf("findings: %+v", f)
		}
	})
}

func TestAnUpgradeSurvivesEveryFault(t *testing.T) {
	slow(t)
	m := upgradable(t)
	untilTables := func(steps []string, i int) bool { return i < slices.Index(steps, "rename tmp tables") }
	atEachStep(t, m, untilTables, (*machine).ingest, func(m *machine) {
		m.check(m.withoutCatalog(func(w *etl.Writer) error {
			if d := w.Decisions(); len(d.Sources) != 1 || len(d.Excludes) != 3 || d.DecidedAt.IsZero() {
				m.t.Errorf("decisions: %+v", d)
			}
			return nil
		}))
	})
}

func TestOrderOfSyncsAndRenames(t *testing.T) {
	slow(t)
	m, _ := halfArchived(t, func(m *machine) { m.snapshot() })
	record := func(change func()) string {
		recorder := &faultFS{}
		m.lake.Archive.FS = recorder
		change()
		steps := slices.DeleteFunc(recorder.inForeground(), func(step string) bool {
			return strings.HasSuffix(step, " tmp") && !strings.HasPrefix(step, "sync")
		})
		return strings.Join(slices.Compact(steps), "; ")
	}
	const (
		durably = "sync tmp; rename tmp %[1]s; syncdir %[2]s; "
		tables  = "rename tmp " + archive.TablesDir
	)
	segment, spare := fmt.Sprintf(durably, "raw", "raw"), fmt.Sprintf(durably, "spare", "spare")
	catalog, state := fmt.Sprintf(durably, lake.CatalogName, ""), fmt.Sprintf(durably, archive.StateName, "")
	if got, want := record(func() { m.snapshot() }), segment+tables+"; "+catalog+state+tables; got != want {
		t.Errorf("snapshot:\n got %s\nwant %s", got, want)
	}
	// The tombstone twice, its spares, the redacted copy and the catalog. Only then does the original go.
	got := record(func() { m.forget(lake.Choice{Sessions: []string{"expired"}}) })
	if want := segment + segment + spare + spare + segment + tables + "; remove tables; " + catalog + "remove raw; syncdir raw; " + state + tables; got != want {
		t.Errorf("forget:\n got %s\nwant %s", got, want)
	}
}

// erase is a forget without a plan or a catalog.
func (m *machine) erase(tombstone redact.Tombstone) error {
	return m.withoutCatalog(func(w *etl.Writer) error {
		_, err := w.Forget(m.t.Context(), m.request.Machine, tombstone, nil)
		return err
	})
}

// takeIn is a merge without a catalog.
func (m *machine) takeIn(other *archive.Archive) error {
	return m.lake.ChangeWithoutCatalog(m.t.Context(), etl.OpenChecked, func(w *etl.Writer) error {
		_, _, err := w.Merge(m.t.Context(), other)
		return err
	})
}
