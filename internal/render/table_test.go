package render

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cclake/cclake/queries"
)

func expectTable(t *testing.T, got, want string) {
	t.Helper()
	if "\n"+got != want {
		t.Errorf("got\n%swant%s", got, want)
	}
}

func TestTableLinesUpAndSums(t *testing.T) {
	given := tableOf("project model cache_read_tokens cost_usd",
		[]any{"/家/店", nil, int64(1200), 1.5}, []any{"/shop", nil, int64(999000), nil})
	expectTable(t, printed(t, given, Options{Layout: queries.Layout{Total: []string{"cache_read_tokens", "cost_usd"}}, IsFloor: true}), `
Project  Cache read    Cost
───────  ──────────  ──────
/家/店        1,200   $1.50
/shop       999,000
───────  ──────────  ──────
Total     1,000,200  ≥$1.50
`)
}

func TestNarrowTableSqueezesTextThenDrops(t *testing.T) {
	given := tableOf("session_id project requests cost_usd",
		[]any{"aaaaaaaa-0000-4000-8000-000000000000", "/home/dev/clients/acme/web/shop", int64(1), 2.0})
	expectTable(t, printed(t, given, Options{Width: 38, Layout: queries.Layout{Drop: []string{"requests"}}}), `
Session   Project                 Cost
────────  ─────────────────────  ─────
aaaaaaaa  …lients/acme/web/shop  $2.00
`)
}

func TestTransposedTable(t *testing.T) {
	given := tableOf("side requests cost_usd", []any{"main", int64(1000), 2.0}, []any{"subagents", int64(5), 0.5})
	expectTable(t, printed(t, given, Options{Width: 80, Layout: queries.Layout{IsTransposed: true}}), `
           main  subagents
────────  ─────  ─────────
Requests  1,000          5
Cost      $2.00      $0.50
`)
}

func TestRowsPastTheSampleAreSummedAndWhole(t *testing.T) {
	given := tableOf("name n", []any{"a", int64(1)})
	for range sampleSize {
		given.Rows = append(given.Rows, given.Rows[0])
	}
	given.Rows = append(given.Rows, []any{"b", int64(1e9)})
	got := printed(t, given, Options{Width: 80, Layout: queries.Layout{Total: []string{"n"}}})
	if !strings.Contains(got, "1,000,000,000\n") || !strings.HasSuffix(got, "1,000,010,001\n") {
		t.Errorf("ends in %q", got[len(got)-100:])
	}
}

func TestTablesFitAndCutNoNumber(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab /語🙂\n\x1b")), 0, 120, -1)
	rapid.Check(t, func(t *rapid.T) {
		var rows [][]any
		for range rapid.IntRange(1, 6).Draw(t, "rows") {
			rows = append(rows, []any{
				text.Draw(t, "project"), text.Draw(t, "reason"), text.Draw(t, "title"),
				rapid.Int64().Draw(t, "tokens"), float64(rapid.IntRange(1, 1e9).Draw(t, "cost")),
			})
		}
		options := Options{Width: rapid.IntRange(50, 120).Draw(t, "width"), IsVerbatim: rapid.Bool().Draw(t, "verbatim")}
		got := printed(t, tableOf("project reason title input_tokens cost_usd", rows...), options)
		for line := range strings.SplitSeq(got, "\n") {
			if width(line) > options.Width || strings.Contains(line, "\x1b") {
				t.Fatalf("%q does not fit, or is not text", line)
			}
		}
		for _, row := range rows {
			if cost := Cell("cost_usd", row[4]); !strings.Contains(got, cost) {
				t.Fatalf("%s is not in\n%s", cost, got)
			}
		}
	})
}

func TestTotalsAreOfTheRowsCompared(t *testing.T) {
	given := tableOf("name cost_usd client_usd gap_usd", []any{"priced", 1.0, 3.0, 2.0}, []any{"unpriced", nil, 5.0, nil})
	layout := queries.Layout{Total: []string{"cost_usd", "client_usd", "gap_usd"}, Compared: "gap_usd"}
	expectTable(t, printed(t, given, Options{Layout: layout}), `
Name       Cost  Client    Gap
────────  ─────  ──────  ─────
priced    $1.00   $3.00  $2.00
unpriced          $5.00
────────  ─────  ──────  ─────
Compared  $1.00   $3.00  $2.00
`)
}

func TestACommandStaysOnOneLine(t *testing.T) {
	given := tableOf("change command saving_usd", []any{"Run it on another model", "cclake what-if --to sonnet --agent-type reviewer", 2.0})
	expectTable(t, printed(t, given, Options{Width: 30}), `
Change                  Saving
──────────────────────  ──────
Run it on another        $2.00
model
  Command: cclake what-if --to sonnet --agent-type reviewer
`)
}

func TestNamesAndTheBarComeBeforeTokenCounts(t *testing.T) {
	given := tableOf("project input_tokens cost_share cost_usd",
		[]any{"/home/dev/clients/acme/shop", int64(1), 0.8, 4.0}, []any{"/blog", int64(1), 0.2, 1.0})
	layout := queries.Layout{Drop: []string{"input_tokens"}, Bar: "cost_usd"}
	expectTable(t, printed(t, given, Options{Width: 52, Layout: layout, IsFloor: true}), `
                               Cost
Project                       share   Cost
───────────────────────────  ──────  ─────
/home/dev/clients/acme/shop  ~80.0%  $4.00  ████████
/blog                        ~20.0%  $1.00  ██
`)
}
