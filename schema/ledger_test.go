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
	for i := range 26 {
		session := h.Session(fmt.Sprint("s", i))
		var replies []any
		for j := range 1000 {
			replies = append(replies, session.MakeReply(etltest.Response{Input: 1000 + j, Output: 10}))
		}
		h.Write(session.Path, replies...)
	}
	db := schematest.Build(t, h)
	schematest.Expect(t, db, "select count(*), count(distinct request_key) from _cuts", schematest.Row{26_000, 26_000})
	schematest.Expect(t, db, "select round(sum(cost_usd) - (select sum(cost_usd) from requests), 6) from ledger()", schematest.Row{0})
}
