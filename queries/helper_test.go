package queries_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
	"github.com/cclake/cclake/schema/schematest"
)

type row = schematest.Row

// call runs a command line such as "daily --breakdown", in UTC unless it has
// --tz. It splits at spaces and knows no quotes. A catalog has one set of
// filters at a time, so parallel tests must not share one.
func call(t testing.TB, db *catalog.DB, command string) (*catalog.Table, error) {
	t.Helper()
	words := strings.Fields(command)
	c, err := queries.Builtin().Call(catalog.Session{Zone: time.UTC}, words[0], words[1:]...)
	if err != nil {
		return nil, err
	}
	return c.Table(t.Context(), db)
}

// ask runs a command line and returns the columns named in "day, cost_usd".
func ask(t testing.TB, db *catalog.DB, command, columns string) [][]any {
	t.Helper()
	table, err := call(t, db, command)
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	rows := make([][]any, len(table.Rows))
	for _, name := range strings.Fields(strings.ReplaceAll(columns, ",", " ")) {
		at := slices.IndexFunc(table.Columns, func(c catalog.Column) bool { return c.Name == name })
		if at < 0 {
			t.Fatalf("%s has no column %s", command, name)
		}
		for i, r := range table.Rows {
			rows[i] = append(rows[i], r[at])
		}
	}
	return rows
}

// expect fails the test unless those columns hold just these rows, in this order.
func expect(t testing.TB, db *catalog.DB, command, columns string, want ...row) {
	t.Helper()
	if got := ask(t, db, command, columns); !schematest.Matches(got, want) {
		t.Errorf("%s: %s\n got %v\nwant %v", command, columns, got, want)
	}
}

// expectRefusal fails the test unless the query calls error() with this in its text.
func expectRefusal(t testing.TB, db *catalog.DB, command, want string) {
	t.Helper()
	_, err := call(t, db, command)
	if failure := new(catalog.Error); errors.As(err, &failure) {
		if text, ok := failure.Refusal(); ok && strings.Contains(text, want) {
			return
		}
	}
	t.Errorf("%s: got %v, want a refusal with %q", command, err, want)
}
