package lake_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/etl/source"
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

// machine is a history and the archive that it goes into.
type machine struct {
	*etltest.History
	t       *testing.T
	lake    *lake.Lake
	options etl.Options
}

func newMachine(t *testing.T, name string) *machine {
	h := etltest.NewHistory(t)
	return &machine{h, t, lake.At(filepath.Join(t.TempDir(), "archive")), etl.Options{Sources: h.Sources(), Machine: name, Sizes: small}}
}

// clone returns a machine with the same sources and a copy of the archive.
func (m *machine) clone(t *testing.T) *machine {
	copied := &machine{m.History, t, lake.At(filepath.Join(t.TempDir(), "archive")), m.options}
	copied.check(os.CopyFS(copied.lake.Archive.Dir, os.DirFS(m.lake.Archive.Dir)))
	return copied
}

func (m *machine) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) snapshot() (etl.Summary, lake.Outcome) {
	m.t.Helper()
	summary, outcome, err := m.lake.Snapshot(m.t.Context(), m.options)
	m.check(err)
	return summary, outcome
}

// withoutCatalog makes a change as the lake does, less DuckDB, which is what
// takes the time.
func (m *machine) withoutCatalog(change func(*etl.Writer) error) error {
	unlock, err := m.lake.Archive.Lock(m.t.Context(), nil)
	if err != nil {
		return err
	}
	defer unlock()
	w, err := etl.Open(m.t.Context(), m.lake.Archive)
	if err == nil {
		err = change(w)
	}
	if err == nil {
		_, err = w.Finish()
	}
	return err
}

func (m *machine) ingest() error {
	return m.withoutCatalog(func(w *etl.Writer) error {
		_, err := w.Snapshot(m.t.Context(), m.options)
		return err
	})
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
	findings, err := m.lake.Verify(m.t.Context())
	m.check(err)
	return findings
}

func (m *machine) expectSound() {
	m.t.Helper()
	if f := m.verify(); !f.IsSound() {
		m.t.Fatalf("not sound: %v %v %v", f.Damage, f.Incomplete, f.Derived)
	}
}

func (m *machine) segments() (paths []string) {
	segments, _, err := m.lake.Archive.Segments()
	m.check(err)
	for _, segment := range segments {
		paths = append(paths, m.lake.Archive.Path(archive.RawDir, segment.Name))
	}
	return paths
}
