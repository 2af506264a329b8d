package lake_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/schema/schematest"
)

type (
	fields   = etltest.Fields
	response = etltest.Response
	row      = schematest.Row
)

const totals = "select count(*), coalesce(sum(output_tokens), 0) from requests"

// small sizes make many pieces, row groups and segments of a few lines.
var small = etl.Sizes{Limits: source.Limits{Piece: 700, Line: 5000}, RowGroup: 2000, Segment: 6000}

func TestMain(m *testing.M) {
	debug.SetGCPercent(1000) // tiny Parquet files leave much garbage, and collecting it took a quarter of the time
	os.Exit(m.Run())
}

// slow marks a parallel test that -short leaves out.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	t.Parallel()
}

// machine is a history and the archive that it goes into.
type machine struct {
	*etltest.History
	t       *testing.T
	lake    *lake.Lake
	request lake.Request
}

func newMachine(t *testing.T, name string) *machine {
	h := etltest.NewHistory(t)
	request := lake.Request{Settings: config.Settings{Sources: []string{h.Dir}, Machine: name}, Sizes: small}
	return &machine{h, t, newLake(t), request}
}

// newLake leaves out the syncs, which would only slow the test.
func newLake(t *testing.T) *lake.Lake {
	l := lake.At(filepath.Join(t.TempDir(), "archive"))
	l.Archive.FS = &faultFS{}
	return l
}

// clone returns a machine with the same sources and a copy of the archive.
func (m *machine) clone(t *testing.T) *machine {
	copied := &machine{m.History, t, newLake(t), m.request}
	copied.check(os.CopyFS(copied.lake.Archive.Dir, os.DirFS(m.lake.Archive.Dir)))
	return copied
}

func (m *machine) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) snapshot() lake.Snapshot {
	m.t.Helper()
	result, err := m.lake.Snapshot(m.t.Context(), m.request)
	m.check(err)
	return result
}

func (m *machine) withoutCatalog(change func(*etl.Writer) error) error {
	return m.lake.ChangeWithoutCatalog(m.t.Context(), etl.Open, change)
}

func (m *machine) ingest() error { return m.lake.SnapshotWithoutCatalog(m.t.Context(), m.request) }

// expire takes away all transcripts, and returns a function that puts them back.
func (m *machine) expire() (undo func()) {
	m.check(errors.Join(os.Rename(m.Dir, m.Dir+".away"), os.Mkdir(m.Dir, 0o700)))
	return func() { m.check(errors.Join(os.Remove(m.Dir), os.Rename(m.Dir+".away", m.Dir))) }
}

func (m *machine) expect(sql string, want ...row) {
	m.t.Helper()
	db, err := m.lake.Open(m.t.Context())
	m.check(err)
	defer db.Close()
	schematest.Expect(m.t, db, sql, want...)
}

func (m *machine) reader() *etl.Reader {
	m.t.Helper()
	reader, err := etl.OpenReader(m.t.Context(), m.lake.Archive)
	m.check(err)
	return reader
}

func (m *machine) restore(allVersions bool) (map[string]string, restore.Result) {
	m.t.Helper()
	reader, dir := m.reader(), m.t.TempDir()
	result, err := restore.Write(m.t.Context(), dir, reader.Index, reader.Fetch, restore.Choose(reader.Index), allVersions)
	m.check(err)
	return etltest.Tree(m.t, dir), result
}

func (m *machine) sources() map[string]string { return etltest.Tree(m.t, m.Dir) }

func (m *machine) expectRestored(want map[string]string) {
	m.t.Helper()
	got, _ := m.restore(false)
	if gotPaths, wantPaths := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)); !slices.Equal(gotPaths, wantPaths) {
		m.t.Fatalf("restored %q, want %q", gotPaths, wantPaths)
	}
	for path := range want {
		if got[path] != want[path] {
			m.t.Fatalf("%s is restored as\n%.300q, want\n%.300q", path, got[path], want[path])
		}
	}
}

func (m *machine) verify() etl.Findings {
	m.t.Helper()
	findings, err := m.lake.Verify(m.t.Context(), nil)
	m.check(err)
	return findings.Findings
}

// verifyRaw checks raw/ and tables/, without a catalog.
func (m *machine) verifyRaw() etl.Findings {
	m.t.Helper()
	findings, err := etl.Verify(m.t.Context(), m.lake.Archive)
	m.check(err)
	return findings
}

func (m *machine) expectSound() {
	m.t.Helper()
	var f etl.Findings
	if m.lake.Stamp().Updates > 0 {
		f = m.verify()
	} else {
		f = m.verifyRaw()
		problems, err := m.lake.CheckBuiltCatalog(m.t.Context(), f.Tables)
		m.check(err)
		f.Derived = append(f.Derived, problems...)
	}
	if !f.IsSound() {
		m.t.Fatalf("not sound: %v %v %v", f.Damage, f.Incomplete, f.Derived)
	}
}

// segments returns the paths of those in raw/ whose first piece is of one of the kinds, or else of all.
func (m *machine) segments(kinds ...archive.Kind) (paths []string) {
	segments, _, err := m.lake.Archive.Segments()
	m.check(err)
	for _, segment := range segments {
		if header, _ := m.lake.Archive.ReadHeader(segment.Name); len(kinds) == 0 || slices.Contains(kinds, header.Kind) {
			paths = append(paths, m.lake.Archive.SegmentPath(segment.Name))
		}
	}
	return paths
}
