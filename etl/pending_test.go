package etl_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/source"
)

func archiveOnce(t *testing.T, options etl.Options) *archive.Archive {
	t.Helper()
	a := archive.At(t.TempDir())
	unlock, err := a.Lock(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	writer, err := etl.Open(t.Context(), a)
	if err == nil {
		_, err = writer.Snapshot(t.Context(), options)
	}
	if err == nil {
		_, err = writer.Finish()
	}
	if err == nil {
		_, err = writer.Close(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func compareWith(t *testing.T, a *archive.Archive, h *etltest.History) etl.Comparison {
	t.Helper()
	reader, err := etl.OpenReader(t.Context(), a)
	if err != nil {
		t.Fatal(err)
	}
	comparison, err := reader.Compare(t.Context(), etl.Options{Sources: h.Sources(), Machine: "desk"})
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

func TestCompareGoesByContent(t *testing.T) {
	h := etltest.NewHistory(t)
	for _, name := range []string{"same", "touched", "moved", "grown", "rewritten", "swept"} {
		h.Write("-p/"+name+".jsonl", "{}\n")
	}
	a := archiveOnce(t, etl.Options{Sources: h.Sources(), Machine: "desk"})
	before := etltest.Tree(t, a.Dir)
	if err := os.Chtimes(filepath.Join(h.Dir, "-p/touched.jsonl"), time.Time{}, time.Unix(1e9, 0)); err != nil {
		t.Fatal(err)
	}
	h.Move("-p/moved.jsonl", "-q/moved.jsonl")
	h.Append("-p/grown.jsonl", "{ }\n")
	h.Write("-p/rewritten.jsonl", "[]\n")
	h.Write("-p/new.jsonl", "{  }\n")
	h.Remove("-p/swept.jsonl")

	c := compareWith(t, a, h)
	got := map[string]int64{}
	for _, file := range c.Pending {
		got[file.Path] = file.NewBytes
	}
	if want := map[string]int64{"-p/grown.jsonl": 4, "-p/rewritten.jsonl": 3, "-p/new.jsonl": 5}; !maps.Equal(got, want) {
		t.Errorf("pending: got %v, want %v", got, want)
	}
	if c.Archived != (etl.Amount{Files: 6, Bytes: 18}) || c.OnlyArchived != (etl.Amount{Files: 1, Bytes: 3}) {
		t.Errorf("archived %v, of which only there %v", c.Archived, c.OnlyArchived)
	}
	if !maps.Equal(before, etltest.Tree(t, a.Dir)) {
		t.Error("the archive was changed")
	}
}

func TestCompareKeepsToTheOptionsOfTheLastSnapshot(t *testing.T) {
	h := etltest.NewHistory(t)
	h.Session("kept").Prompt("Go on.")
	h.Session("left-out", etltest.Fields{"cwd": "/home/dev/client"}).Prompt("Go on.")
	a := archiveOnce(t, etl.Options{Sources: h.Sources(), Machine: "another name", Excludes: []exclude.Rule{{Pattern: "client"}}})
	if c := compareWith(t, a, h); len(c.Pending) > 0 || c.Archived.Files != 1 || c.OnlyArchived.Files != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestAReaderNamesASegmentSpoiltSinceTheLastSnapshot(t *testing.T) {
	for name, spoil := range map[string]func(string) error{
		"cut short": func(path string) error { return os.Truncate(path, 100) },
		"removed":   os.Remove,
	} {
		h := etltest.NewHistory(t)
		h.Session("s").Prompt("Go on.")
		a := archiveOnce(t, etl.Options{Sources: h.Sources(), Machine: "desk"})
		segments, _, err := a.Segments()
		if err == nil {
			err = spoil(a.Path(archive.RawDir, segments[0].Name))
		}
		if err != nil {
			t.Fatal(err)
		}
		if reader, err := etl.OpenReader(t.Context(), a); err != nil || len(reader.Skipped) != 1 {
			t.Errorf("%s: %+v, %v", name, reader, err)
		}
	}
}

func TestAPartHasItsFilesWholeAndNoOthers(t *testing.T) {
	h := etltest.NewHistory(t)
	h.Session("wanted").Prompt("a")
	h.Session("other").Prompt("b")
	// Only its lines tell whose this is, and so only one of its pieces.
	h.Write("-p/agent-1.jsonl", "{}\n", etltest.Fields{"type": "user", "sessionId": "wanted"})
	h.Append("-p/agent-1.jsonl", etltest.Fields{"type": "user", "sessionId": "other"})
	a := archiveOnce(t, etl.Options{Sources: h.Sources(), Machine: "desk", Sizes: etl.Sizes{Limits: source.Limits{Piece: 10, Line: 5000}, RowGroup: 10, Segment: 10}})
	for _, state := range []string{"with tables", "without"} {
		reader, err := etl.OpenPart(t.Context(), a, etl.SessionsBeginning("WANT"))
		if err != nil {
			t.Fatal(err)
		}
		pieces := map[string]int{}
		for _, entry := range reader.Index.Entries() {
			pieces[filepath.Base(entry.Path)]++
		}
		if want := map[string]int{"wanted.jsonl": 1, "agent-1.jsonl": 3}; !maps.Equal(pieces, want) {
			t.Errorf("%s: got %v, want %v", state, pieces, want)
		}
		if err := os.RemoveAll(a.Path(archive.TablesDir)); err != nil {
			t.Fatal(err)
		}
	}
}
