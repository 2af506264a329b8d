// Package schematest runs SQL on the small histories of tests.
package schematest

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/cclake/cclake/internal/duck"
)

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
func Expect(t testing.TB, db *duck.DB, sql string, want ...Row) {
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
