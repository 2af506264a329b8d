package queries_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// narrowingValues leave out some or all of historyOfEverything. Any other filter
// is given a text that selects nothing, and the query must then give no rows.
var narrowingValues = map[string]string{
	"since": "20991231", "until": "20261111", "session": "s5-", "agent-type": "idle", "with-subagents": "true", "whole-sessions": "true",
}

// unaffectedBy has the filters that cannot change a query's rows here.
var unaffectedBy = map[string]string{
	"prices":          "since until project session agent-type machine branch with-subagents whole-sessions", // it reads no history
	"break-even":      "until with-subagents project machine branch",                                         // it takes medians, or else list prices
	"limits":          "model",                                                                               // it narrows the spend alone, so the rows stay
	"triage":          "with-subagents",                                                                      // it reads subagents only
	"threads":         "whole-sessions",                                                                      // it follows the latest session
	"timeline":        "whole-sessions",                                                                      // likewise
	"context":         "whole-sessions",                                                                      // likewise
	"changes":         "with-subagents whole-sessions",                                                       // the step is in neither session
	"context-changes": "with-subagents whole-sessions",                                                       // the step is in neither session
}

func TestEveryQueryTakesEveryFilter(t *testing.T) {
	inFullRun(t)
	db := openWithExports(t, historyOfEverything(t, "claude-opus-5-5"))
	// The period begins in the middle of a session, so that --whole-sessions matters.
	period := []string{"--since=20261111", "--tz=UTC"}
	for _, query := range queries.Builtin().All() {
		all := answer(t, db, query, period...)
		if len(all.Rows) == 0 {
			t.Errorf("%s gives no rows: add what it reads to historyOfEverything", query.Name)
			continue
		}
		for _, name := range slices.Concat(query.Layout.Show, query.Layout.Drop, query.Layout.Total) {
			if name != "..." && table.Index(all.Columns, name) < 0 {
				t.Errorf("the header of %s names %s, which is no column", query.Name, name)
			}
		}
		for _, filter := range query.Parameters() {
			if !filter.IsFilter() || slices.Contains(strings.Fields(unaffectedBy[query.Name]), filter.Flag) {
				continue
			}
			value, isKnown := narrowingValues[filter.Flag]
			flag := "--" + filter.Flag + "=" + cmp.Or(value, "nowhere")
			narrowed := answer(t, db, query, append(period, flag)...)
			if fmt.Sprint(narrowed.Rows) == fmt.Sprint(all.Rows) || !isKnown && len(narrowed.Rows) > 0 {
				t.Errorf("%s ignores %s", query.Name, flag)
			}
		}
	}
}
