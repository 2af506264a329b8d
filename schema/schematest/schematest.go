// Package schematest runs SQL on the small histories of tests.
package schematest

import (
	"fmt"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema"
	"github.com/cclake/cclake/schema/catalog"
)

// Open archives a history and returns its catalog, in UTC. That takes a few
// tenths of a second, so ask one catalog many questions.
func Open(t testing.TB, h *etltest.History) *catalog.DB {
	t.Helper()
	return OpenArchive(t, Snapshot(t, archive.At(t.TempDir()), etl.Options{Sources: h.Sources(), Machine: "desk"}))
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

// OpenArchive builds a catalog in memory, which the test's end closes.
func OpenArchive(t testing.TB, in catalog.Input) *catalog.DB {
	t.Helper()
	db, err := catalog.BuildInMemory(t.Context(), in, schema.BuiltinPrices())
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	check(t, db.Use(t.Context(), catalog.Session{Zone: time.UTC}))
	return db
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Row is an expected row. Numbers match to nine digits, and a string matches
// any value that prints as it, such as a day.
type Row []any

// Expect fails the test unless a query gives just these rows, in this order.
func Expect(t testing.TB, db *catalog.DB, sql string, want ...Row) {
	t.Helper()
	table, err := db.Table(t.Context(), sql)
	check(t, err)
	if !Matches(table.Rows, want) {
		t.Errorf("%s\n got %v\nwant %v", sql, table.Rows, want)
	}
}

// Matches reports whether rows are the wanted ones.
func Matches(rows [][]any, want []Row) bool {
	if len(rows) != len(want) {
		return false
	}
	for i, row := range rows {
		if len(row) != len(want[i]) {
			return false
		}
		for j, value := range row {
			if !matches(value, want[i][j]) {
				return false
			}
		}
	}
	return true
}

func matches(got, want any) bool {
	if got == nil || want == nil {
		return got == nil && want == nil
	}
	float := reflect.TypeFor[float64]()
	if g, w := reflect.ValueOf(got), reflect.ValueOf(want); g.CanConvert(float) && w.CanConvert(float) {
		a, b := g.Convert(float).Float(), w.Convert(float).Float()
		return math.Abs(a-b) <= 1e-9*max(1e-3, math.Abs(b))
	}
	return fmt.Sprint(got) == fmt.Sprint(want)
}
