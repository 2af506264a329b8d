package statusline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cclake/cclake/internal/statusline/store"
)

// The states of a session in which the client calls the status line.
const (
	starting = `"context_window": {"current_usage": null}`
	answered = `"context_window": {"current_usage": {}}, "prompt_cache": {}`
	restored = `"context_window": {"current_usage": {}}` // a fork or a resumed session, before its first response
	bare     = `"version": "1"`
)

// A sighting is a call of the status line, some hours from midnight, and what it should say of today.
type sighting struct {
	hours   float64
	session string
	total   float64
	state   string
	want    string
}

func spent(session string, earlier, today float64) store.Spending {
	return store.Spending{SessionID: session, Quarters: []store.Quarter{{At: midnight.Unix() - 900, USD: earlier}, {At: midnight.Unix(), USD: today}}}
}

func TestToday(t *testing.T) {
	fork := spent("f", 0, 1)
	fork.IsFork = true
	unpriced := store.Spending{SessionID: "a", Quarters: []store.Quarter{{At: noon.Unix(), USD: 1, IsFloor: true}}}
	for name, c := range map[string]struct {
		archived  []store.Spending
		sightings []sighting
	}{
		"the running session counts once": {[]store.Spending{spent("a", 0, 1), spent("b", 9, 2)}, []sighting{
			{12, "a", 5, bare, "$7.00"}, {12, "a", 5, bare, "$7.00"}, {13, "a", 6, answered, "$8.00"},
		}},
		"beside others": {nil, []sighting{
			{9, "a", 0, starting, "$0.00"}, {9, "a", 1, answered, "$1.00"}, {10, "b", 1, answered, "$2.00"}, {11, "a", 3, answered, "$4.00"},
		}},
		"past midnight": {nil, []sighting{
			{-2, "a", 0, starting, "$0.00"}, {-0.1, "a", 5, answered, "$5.00"}, {-0.1, "b", 7, answered, "$12.00"},
			{0.1, "a", 6, answered, "$1.00"}, {1, "a", 8, answered, "$3.00"}, {49, "a", 8.5, answered, "$0.50"},
		}},
		"past midnight, and first seen after it": {[]store.Spending{spent("a", 3, 1)}, []sighting{{12, "a", 5, answered, "$2.00"}}},
		"a fork": {nil, []sighting{
			{9, "a", 5, answered, "$5.00"}, {9, "a", 6, answered, "$6.00"}, {9, "f", 5, restored, "$6.00"}, {10, "f", 7, answered, "$8.00"},
		}},
		"a fork known by its total":   {nil, []sighting{{9, "a", 5, bare, "$5.00"}, {9, "f", 5, bare, "$5.00"}, {10, "f", 7, bare, "$7.00"}}},
		"a fork known to the archive": {[]store.Spending{fork}, []sighting{{9, "f", 6, answered, "$1.00"}, {10, "f", 8, answered, "$3.00"}}},
		"a fork that the archive is ahead of": {[]store.Spending{fork}, []sighting{
			{9, "a", 5, answered, "$6.00"}, {9, "f", 5, restored, "$6.00"}, {9, "f", 6, answered, "$6.00"},
		}},
		"resumed, with more in the client's total than was logged": {[]store.Spending{spent("a", 90, 1)}, []sighting{
			{9, "a", 100, restored, "$1.00"}, {10, "a", 102, answered, "$3.00"},
		}},
		"a count that starts again": {nil, []sighting{{9, "a", 5, answered, "$5.00"}, {10, "a", 0, restored, "$5.00"}, {11, "a", 2, answered, "$7.00"}}},
		"a shorter state":           {nil, []sighting{{9, "a", 1.23456789, answered, "$1.23"}, {9, "a", 2, answered, "$2.00"}, {9, "b", 1, answered, "$3.00"}}},
		"a late run":                {nil, []sighting{{9, "a", 5, answered, "$5.00"}, {9, "a", 4, answered, "$5.00"}, {9, "a", 6, answered, "$6.00"}}},
		"continued without a line":  {[]store.Spending{spent("a", 0, 4)}, []sighting{{9, "a", 1, answered, "$4.00"}, {10, "a", 5, answered, "$5.00"}}},
		"a model without a price":   {[]store.Spending{unpriced}, []sighting{{13, "b", 1, answered, "≥$2.00"}, {13, "a", 3, answered, "$4.00"}}},
	} {
		t.Run(name, func(t *testing.T) {
			o := options(t, store.Summary{Figures: store.Figures{Sessions: c.archived}, SnapshotAt: noon})
			o.Parts = []string{"today"}
			for _, s := range c.sightings {
				o.Now = midnight.Add(time.Duration(s.hours * float64(time.Hour)))
				expect(t, o, fmt.Sprintf(`{"session_id": %q, "cost": {"total_cost_usd": %v}, %s}`, s.session, s.total, s.state), s.want+" today")
			}
		})
	}
}

func TestATotalThatBeganYesterdayUnseenIsNotTodays(t *testing.T) {
	o := options(t, store.Summary{SnapshotAt: midnight.Add(-5 * time.Hour)})
	o.Parts = []string{"today"}
	const payload = `{"session_id": "a", "cost": {"total_cost_usd": %d, "total_duration_ms": 50000000}, ` + answered + `}`
	expect(t, o, fmt.Sprintf(payload, 20), "$0.00 today")
	expect(t, o, fmt.Sprintf(payload, 21), "$1.00 today")
}

func TestStatesStayInTheirFolderAndExpire(t *testing.T) {
	o := options(t, store.Summary{})
	o.Parts = []string{"today"}
	dir := string(o.States)
	check(t, os.WriteFile(filepath.Join(dir, "notes.json"), nil, 0o600))
	check(t, os.Chtimes(filepath.Join(dir, "notes.json"), midnight, midnight))
	expect(t, o, `{"session_id": "../a", "cost": {"total_cost_usd": 1}}`, "$1.00 today")
	before, _ := os.ReadDir(dir)
	o.Now = noon.AddDate(0, 0, 8)
	expect(t, o, `{"session_id": "b", "cost": {"total_cost_usd": 2}}`, "$2.00 today")
	after, _ := os.ReadDir(dir)
	if len(before) != 2 || len(after) != 2 || before[0].Name() == after[0].Name() || after[1].Name() != "notes.json" {
		t.Errorf("the folder held %v, and then %v", before, after)
	}
}
