package lake_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/lake"
)

// edit changes a file and leaves its time as it was, as a failing disk would.
func (m *machine) edit(path string, change func([]byte) []byte) {
	m.t.Helper()
	info, err := os.Stat(path)
	m.check(err)
	content, err := os.ReadFile(path)
	m.check(errors.Join(err, os.Remove(path), os.WriteFile(path, change(content), 0o600), os.Chtimes(path, info.ModTime(), info.ModTime())))
}

func flipMiddle(content []byte) []byte {
	content[len(content)/2] ^= 4
	return content
}

func halve(content []byte) []byte { return content[:len(content)/2] }

// withNoise archives two sessions, and between them a file that cannot be
// compressed, so that the middle of the one segment lies within it.
func withNoise(t *testing.T) (m *machine, noisePath string) {
	m, noisePath = newMachine(t, "desk"), etltest.Folder+"/b/tool-results/noise"
	m.request.Sizes.Piece, m.request.Sizes.RowGroup, m.request.Sizes.Segment = 20_000, 1<<20, 1<<20
	noise := make([]byte, 400_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	m.Session("a").Reply(response{Output: 1})
	m.Write(noisePath, string(noise))
	m.Session("c").Reply(response{Output: 20})
	ingested(m)
	return m, noisePath
}

func TestNoFlippedBitIsRestoredSilently(t *testing.T) {
	slow(t)
	m, _ := halfArchived(t, ingested)
	want, _ := m.restore(false)
	segment, random := m.segments(archive.SourceBytes)[0], rand.New(rand.NewPCG(1, 0))
	for range 150 {
		var at int
		m.edit(segment, func(content []byte) []byte { at = random.IntN(len(content)); content[at] ^= 1; return content })
		got, result := m.restore(false)
		maps.DeleteFunc(got, func(path, content string) bool { return strings.HasSuffix(path, ".partial") })
		for path, content := range got {
			if content != want[path] {
				t.Fatalf("a flip at %d gave wrong bytes in %s", at, path)
			}
		}
		if len(got)+len(result.Failed) != len(want) {
			t.Fatalf("a flip at %d lost a file without a word: %+v", at, result)
		}
		m.edit(segment, func(content []byte) []byte { content[at] ^= 1; return content })
	}
}

func TestRepair(t *testing.T) {
	slow(t)
	m, noisePath := withNoise(t)
	want, segment := m.sources(), m.segments(archive.SourceBytes)[0]
	m.edit(segment, flipMiddle)
	if f := m.verify(); len(f.Damage) != 1 || !strings.Contains(f.Damage[0].Cause.Error(), filepath.Base(segment)) || len(f.Damage[0].Paths) != 3 {
		t.Fatalf("findings: %+v", f)
	}

	t.Run("from the sources", func(t *testing.T) {
		m := m.clone(t)
		if s := m.snapshot(); len(s.Mended) != 1 || s.Files != 0 || len(s.SkippedSegments) != 0 {
			t.Errorf("got %+v", s)
		}
		if got := names(m.segments(archive.SourceBytes)); len(got) != 1 || got[0] != filepath.Base(segment) {
			t.Errorf("raw/ has %v, and not the segment that was committed", got)
		}
		m.expectSound()
		m.expectRestored(want)
	})
	t.Run("after they have expired", func(t *testing.T) {
		m := m.clone(t)
		defer m.expire()()
		s, err := m.lake.Repair(t.Context(), m.request)
		m.check(err)
		if f := m.verifyRaw(); !f.IsSound() || fmt.Sprint(f.KnownLosses) != "["+noisePath+"]" || s.Mended[0].Lost != 1 {
			t.Errorf("findings: %+v, mended: %+v", f, s.Mended)
		}
		m.expectSound()
		m.expect(totals, row{2, 21})
		if got, result := m.restore(false); len(result.Failed) != 1 || got[noisePath] != "" || len(got[noisePath+".partial"]) != len(want[noisePath]) {
			t.Errorf("result: %+v", result)
		}
		_, err = os.Stat(m.lake.Archive.Path(archive.DamagedDir, filepath.Base(segment)))
		m.check(err)
	})
}

func TestDerivedFilesAreRebuilt(t *testing.T) {
	slow(t)
	m, _ := withNoise(t)
	m.snapshot()
	m.expire()
	usage, err := filepath.Glob(m.lake.Archive.Path("tables/usage/*"))
	m.check(err)
	for name, spoil := range map[string]func(m *machine){
		"table":      func(m *machine) { m.edit(m.lake.Archive.Path("tables/usage", filepath.Base(usage[0])), flipMiddle) },
		"manifest":   func(m *machine) { m.edit(m.lake.Archive.Path("tables/manifest.json"), halve) },
		"catalog":    func(m *machine) { m.edit(m.lake.CatalogPath(), flipMiddle) },
		"no catalog": func(m *machine) { m.check(os.Remove(m.lake.CatalogPath())) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := m.clone(t)
			spoil(m)
			if len(m.verify().Derived) == 0 {
				t.Error("verify found nothing")
			}
			m.snapshot()
			m.expectSound()
			m.expect(totals, row{2, 21})
		})
	}
}

func TestUnusableSegmentsStopNothing(t *testing.T) {
	slow(t)
	m, _ := withNoise(t)
	content, err := os.ReadFile(m.segments(archive.SourceBytes)[0])
	m.check(err)
	newer := bytes.Replace(content, []byte("cclake.format\x18\x012"), []byte("cclake.format\x18\x013"), 1)
	for time, content := range map[string][]byte{"20300101T000000Z": newer, "20300102T000000Z": halve(content)} {
		m.check(os.WriteFile(m.lake.Archive.Path("raw", time+"-"+string(archive.HashOf(newer))+".parquet"), content, 0o600))
	}
	m.Session("d").Reply(response{Output: 300})
	outcome := m.snapshot()
	if got := fmt.Sprint(outcome.SkippedSegments); !strings.Contains(got, "upgrade cclake") || !strings.Contains(got, "half copied") {
		t.Errorf("skipped: %s", got)
	}
	m.expect(totals, row{3, 321})
	m.expect("select count(*) from lines", row{3})

	_, planErr := m.lake.PlanErasure(t.Context(), m.request, lake.Choice{Sessions: []string{"a"}})
	target := newMachine(t, "laptop")
	_, mergeErr := target.lake.Merge(t.Context(), m.lake.Archive.Dir)
	for _, err := range []error{planErr, mergeErr} {
		if !errors.As(err, new(*archive.NewerFormatError)) {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	if target.lake.Archive.Exists() {
		t.Error("a refused merge has changed its target")
	}
}
