package schema_test

import (
	"fmt"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestTheLedgerIsWholeWhenItIsLaidOutInPortions(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes more requests than one portion holds")
	}
	t.Parallel()
	h := etltest.NewHistory(t)
	for i := range 18 {
		session := h.Session(fmt.Sprint("s", i))
		var replies []any
		for j := range 1000 {
			replies = append(replies, session.MakeReply(etltest.Response{Input: 1000 + j, Output: 10}))
		}
		h.Write(session.Path, replies...)
	}
	// Each fork lies in the portion of its origin, or its history would be unexplained.
	origin := h.Session("origin")
	history := []etltest.Fields{origin.Prompt("go"), origin.Reply(etltest.Response{Input: 5000, Output: 10})}
	for i := range 8 {
		fork := h.Session(fmt.Sprint("fork", i))
		fork.Copy(history...)
		history = append(history, fork.Reply(etltest.Response{Input: 5010 + 10*i, Output: 10}))
	}
	db := schematest.Build(t, h)
	schematest.Expect(t, db, "select count(*), count(*) filter (source = 'unexplained') from (select distinct session_id, source from ledger() where session_id like 'fork%' and source in ('startup', 'unexplained'))", schematest.Row{8, 0})
	schematest.Expect(t, db, "select count(*), count(distinct request_key) from _cuts", schematest.Row{18_009, 18_009})
	schematest.Expect(t, db, "select round(sum(cost_usd) - (select sum(cost_usd) from requests), 6) from ledger()", schematest.Row{0})
}
