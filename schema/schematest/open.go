package schematest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/prices"
)

// Open archives a history and returns its catalog, read-only and in UTC. That
// takes a quarter of a second, so ask one catalog many questions.
func Open(t testing.TB, h *etltest.History) *duck.DB {
	t.Helper()
	return OpenArchive(t, archived(t, h))
}

// OpenArchive is Open for what Snapshot has archived. Most of a build goes on the
// views, so it updates a copy of an empty catalog, as a nightly run would.
func OpenArchive(t testing.TB, in catalog.Input) *duck.DB {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.duckdb")
	check(t, os.WriteFile(path, emptyCatalog(t), 0o600))
	draft, err := catalog.Reopen(t.Context(), path)
	check(t, err)
	defer draft.Discard()
	check(t, draft.Update(t.Context(), in, 0, false))
	_, err = draft.Commit(t.Context())
	check(t, err)
	db, err := duck.Open(path)
	check(t, err)
	return setUp(t, db)
}

// Build is Open by way of a full build, as a first snapshot does it. It is three times as slow.
func Build(t testing.TB, h *etltest.History) *duck.DB {
	t.Helper()
	db, err := catalog.BuildInMemory(t.Context(), archived(t, h), prices.Builtin())
	check(t, err)
	return setUp(t, db)
}

// Snapshot adds to an archive, and returns the input for its catalog.
func Snapshot(t testing.TB, a *archive.Archive, options etl.Options) catalog.Input {
	t.Helper()
	unlock, err := a.Lock(t.Context(), nil)
	check(t, err)
	defer unlock()
	writer, err := etl.Open(t.Context(), a)
	check(t, err)
	_, err = writer.Snapshot(t.Context(), options)
	check(t, err)
	tables, err := writer.Finish()
	check(t, err)
	return catalog.Input{Files: tables.Files, RawDir: a.Path(archive.RawDir), Segments: tables.Segments}
}

func archived(t testing.TB, h *etltest.History) catalog.Input {
	t.Helper()
	return Snapshot(t, archive.At(t.TempDir()), etl.Options{Sources: h.Sources(), Machine: "desk"})
}

// setUp closes db when the test ends. With one thread, sums of floats come out the same each time.
func setUp(t testing.TB, db *duck.DB) *duck.DB {
	t.Helper()
	t.Cleanup(func() { _ = db.Close() })
	check(t, db.Exec(t.Context(), "set threads = 1"))
	check(t, db.Use(t.Context(), duck.Settings{Zone: time.UTC}))
	return db
}

var empty struct {
	sync.Mutex
	file []byte
}

// emptyCatalog returns the file of a catalog without rows, which the first test to ask builds.
func emptyCatalog(t testing.TB) []byte {
	t.Helper()
	empty.Lock()
	defer empty.Unlock()
	if empty.file != nil {
		return empty.file
	}
	path := filepath.Join(t.TempDir(), "empty.duckdb")
	draft, err := catalog.Create(t.Context(), path, prices.Builtin())
	check(t, err)
	defer draft.Discard()
	check(t, draft.Fill(t.Context(), archived(t, etltest.NewHistory(t))))
	_, err = draft.Commit(t.Context())
	check(t, err)
	empty.file, err = os.ReadFile(path)
	check(t, err)
	return empty.file
}
