package queries_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	asking "github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/flags"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/schematest"
)

type row = schematest.Row

// inFullRun is t.Parallel for a test that -short skips. A catalog takes a quarter of a second, so the
// quick run has one test of each foundation: filters, days, the cache, the ledger, changes and advice.
func inFullRun(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("is left to the full run")
	}
	t.Parallel()
}

// bind reads the words of a command line, in UTC unless it has --tz.
func bind(words ...string) (asking.Call, error) {
	return flags.Parse(queries.Builtin(), asking.Request{Zone: time.UTC}, words...)
}

// call runs a command line such as "daily --breakdown", in UTC unless it has
// --tz. It splits at spaces and knows no quotes. A catalog has one set of
// filters at a time, so parallel tests must not share one.
func call(t testing.TB, db *duck.DB, command string) (*table.Table, error) {
	t.Helper()
	c, err := bind(strings.Fields(command)...)
	if err != nil {
		return nil, err
	}
	return c.Table(t.Context(), db)
}

// ask runs a command line and returns the columns named in "day, cost_usd".
func ask(t testing.TB, db *duck.DB, command, columns string) [][]any {
	t.Helper()
	answer, err := call(t, db, command)
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	rows := make([][]any, len(answer.Rows))
	for _, name := range strings.Fields(strings.ReplaceAll(columns, ",", " ")) {
		at := slices.IndexFunc(answer.Columns, func(c table.Column) bool { return c.Name == name })
		if at < 0 {
			t.Fatalf("%s has no column %s", command, name)
		}
		for i, r := range answer.Rows {
			rows[i] = append(rows[i], r[at])
		}
	}
	return rows
}

// expect fails the test unless those columns hold just these rows, in this order.
func expect(t testing.TB, db *duck.DB, command, columns string, want ...row) {
	t.Helper()
	if got := ask(t, db, command, columns); !schematest.Matches(got, want) {
		t.Errorf("%s: %s\n got %v\nwant %v", command, columns, got, want)
	}
}

// expectRefusal fails the test unless the query calls error() with this in its text.
func expectRefusal(t testing.TB, db *duck.DB, command, want string) {
	t.Helper()
	_, err := call(t, db, command)
	if !errors.As(err, new(asking.RequestError)) || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want a refusal with %q", command, err, want)
	}
}
