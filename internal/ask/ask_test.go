package ask_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/schematest"
)

type (
	row   = schematest.Row
	reply = etltest.Response
)

// inFullRun is t.Parallel for a test that -short skips. Each builds a catalog, which takes most of a second.
func inFullRun(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("is left to the full run")
	}
	t.Parallel()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func snapshot(t *testing.T, l *lake.Lake, h *etltest.History) {
	t.Helper()
	_, err := l.Snapshot(t.Context(), lake.Request{Settings: config.Settings{Sources: []string{h.Dir}, Machine: "desk"}})
	check(t, err)
}

func newReader(t *testing.T, h *etltest.History) *ask.Reader {
	t.Helper()
	reader := &ask.Reader{Lake: lake.At(t.TempDir()), Library: queries.Builtin()}
	t.Cleanup(reader.Close)
	snapshot(t, reader.Lake, h)
	return reader
}

func TestAReaderServesManyAtOnceAndFollowsSnapshots(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	h.Session("a").Reply(reply{Output: 50_000})
	h.Session("b").Reply(reply{Model: "mystery", Output: 1})
	reader := newReader(t, h)
	costOf := func(session string) (float64, ask.Caveats) {
		answer, err := reader.Ask(t.Context(), ask.Request{Query: "daily", Arguments: queries.Arguments{"session": {session}}})
		if err != nil || len(answer.Rows) != 1 {
			t.Errorf("got %v, %v", answer, err)
			return 0, ask.Caveats{}
		}
		days, _ := answer.Structs[struct{ CostUSD float64 }]()
		return days[0].CostUSD, answer.Caveats
	}

	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if cost, caveats := costOf("a"); cost != 1 || caveats.IsFloor() {
				t.Errorf("session a cost %v, with %+v", cost, caveats)
			}
		})
		group.Go(func() {
			if _, caveats := costOf("b"); !caveats.IsFloor() || caveats.Costs.UnpricedModels[0] != "mystery" {
				t.Errorf("session b has %+v", caveats)
			}
		})
	}
	costOf("a")
	h.Session("c").Reply(reply{Output: 100_000})
	snapshot(t, reader.Lake, h)
	if cost, _ := costOf("c"); cost != 2 {
		t.Errorf("the new session cost %v", cost)
	}
	group.Wait()
}

func TestMistakesInARequestAreNamed(t *testing.T) {
	october := time.Date(2026, 10, 7, 12, 0, 0, 0, time.Local)
	for want, request := range map[string]ask.Request{
		`unknown query "dialy"`:       {Query: "dialy"},
		`unknown argument "from"`:     {Query: "daily", Arguments: queries.Arguments{"from": {"7d"}}},
		`--since "soon": want a day`:  {Query: "daily", Filters: queries.Arguments{"since": {"soon"}}},
		"--at is required":            {Query: "before-after"},
		"--machine is for an archive": {Query: "team-daily", Arguments: queries.Arguments{"exports": {"."}, "machine": {"desk"}}},
		"2026-10-01 is after --until": {Arguments: queries.Arguments{"since": {"7d"}, "until": {"2026-09"}}, Now: october},
	} {
		if _, err := request.Bind(queries.Builtin()); !errors.As(err, new(ask.RequestError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
