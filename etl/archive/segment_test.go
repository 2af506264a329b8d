package archive_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/archive"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sampleRows() []archive.Row {
	at := time.Date(2026, 11, 8, 3, 0, 0, 1000, time.UTC)
	rows := []archive.Row{archive.WholeRow(archive.SourceBytes, "-p/a.jsonl", []byte("\xff\x00\n")), archive.WholeRow(archive.Tombstone, "", []byte("{}"))}
	rows[0].IsOpen, rows[0].Machine, rows[0].ArchivedAt = true, "desk", at
	for i := range rows {
		rows[i].DataHash = rows[i].HashThrough
	}
	return rows
}

func commit(t testing.TB, rows ...archive.Row) (*archive.Archive, string) {
	a := archive.At(t.TempDir())
	unlock, err := a.Lock(t.Context(), nil)
	check(t, err)
	defer unlock()
	writer, err := a.NewSegment()
	check(t, err)
	check(t, writer.WriteGroup(archive.GroupOf(rows)))
	segment, err := writer.Commit(time.Now(), archive.Label{Writer: "desk", Number: 7})
	check(t, err)
	return a, segment.Name
}

func TestRowsComeBackAsWritten(t *testing.T) {
	a, name := commit(t, sampleRows()...)
	header, err := a.CheckSegment(name)
	if err != nil || header.Label != (archive.Label{Writer: "desk", Number: 7}) || header.ID != archive.SegmentID(sampleRows()[0].Piece) {
		t.Errorf("header %+v, error %v", header, err)
	}
	var got []archive.Row
	check(t, a.EachGroup(name, func(_ archive.GroupPlace, rows []archive.Row) error {
		got = append(got, archive.GroupOf(rows).Rows...)
		return nil
	}))
	if want := sampleRows(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Arrow refuses a compressed page over 64 MiB unless it is told otherwise.
func TestALongLineThatDoesNotCompressComesBack(t *testing.T) {
	line := make([]byte, 65<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(line)
	a, name := commit(t, archive.WholeRow(archive.SourceBytes, "-p/a.jsonl", line))
	entries, err := a.Entries(name)
	check(t, err)
	check(t, a.Fetch(t.Context(), entries, func(_ int, _ []byte, damage error) error { return damage }))
}

// The format names its hash, so that others can read it. This is its published
// value for no input.
func TestHashIsXXH128(t *testing.T) {
	if got := archive.HashOf(nil); got != "99aa06d3014798d86001c324468d497f" {
		t.Errorf("got %s", got)
	}
}

func TestAnyNameSurvivesEscaping(t *testing.T) {
	for _, path := range []string{"plain/記録", "caf\xe9", "\xff\ufffd\xc3"} {
		if got := archive.UnescapePath(archive.EscapePath(path)); got != path {
			t.Errorf("got %q, want %q", got, path)
		}
	}
}

// FuzzSegment holds that no bytes make the reader crash, pass as the committed
// segment, or be fetched as a piece that they are not.
func FuzzSegment(f *testing.F) {
	a, name := commit(f, sampleRows()...)
	entries, err := a.Entries(name)
	check(f, err)
	path := a.Path(archive.RawDir, name)
	original, err := os.ReadFile(path)
	check(f, err)
	f.Add(original)
	f.Add(original[:len(original)/2])
	f.Add([]byte("PAR1\xff\xff\xff\x7fPAR1"))
	for at := 0; at < len(original); at += 37 {
		flipped := append([]byte(nil), original...)
		flipped[at] ^= 0x44
		f.Add(flipped)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		check(t, os.WriteFile(path, content, 0o600))
		if _, err := a.CheckSegment(name); (err == nil) != (string(content) == string(original)) {
			t.Fatalf("check: %v", err)
		}
		_, _ = a.Entries(name)
		check(t, a.Fetch(t.Context(), entries, func(i int, data []byte, damage error) error {
			if damage == nil && string(data) != string(sampleRows()[i].Data) {
				t.Errorf("fetched %q", data)
			}
			return nil
		}))
	})
}

func TestEqualRowsGiveEqualFiles(t *testing.T) {
	rows := make([]archive.Piece, 40_000) // with more distinct text than a dictionary page usually holds
	for i := range rows {
		rows[i].Path = strings.Repeat(strconv.Itoa(i/2), 20)
	}
	var encoder archive.TableEncoder[archive.Piece]
	encode := func(portion int) []byte {
		for some := range slices.Chunk(rows, portion) {
			encoder.Add(some)
		}
		content, err := encoder.Finish()
		check(t, err)
		return bytes.Clone(content)
	}
	first := encode(len(rows))
	for portion := 1; portion < len(rows); portion += portion/2 + 1 {
		if !bytes.Equal(encode(portion), first) {
			t.Fatalf("the file differs when rows come %d at a time", portion)
		}
	}
}

func TestTheIndexFindsPiecesWithoutTheFooter(t *testing.T) {
	a, name := commit(t, sampleRows()...)
	entries, err := a.Entries(name)
	check(t, err)
	check(t, a.EachGroup(name, func(place archive.GroupPlace, _ []archive.Row) error {
		entries[0].GroupPlace, entries[1].GroupPlace = place, place
		return nil
	}))
	check(t, os.Truncate(a.SegmentPath(name), entries[0].PageOffset+entries[0].PageLength))
	check(t, a.Fetch(t.Context(), entries, func(_ int, _ []byte, damage error) error { return damage }))
}
