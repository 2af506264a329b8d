package ask_test

import (
	"math"
	"strings"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/duck"
)

func TestACallCostsTheSameAloneAsInTheWholeLedger(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	s := h.Session("s")
	s.Prompt("Read them all.")
	read := func(response reply) { s.Result(s.Call(response, "Read", nil), strings.Repeat("word ", 600)) }
	read(reply{Write5m: 5000, Output: 50})
	read(reply{Write5m: 1050, Read: 5000, Output: 50})
	read(reply{Write5m: 7100, Output: 50}) // a rebuild
	s.Add("system", etltest.Fields{"subtype": "compact_boundary"})
	s.Prompt("So far.", etltest.Fields{"isCompactSummary": true})
	read(reply{Write5m: 200, Read: 4900, Output: 50})
	read(reply{Write5m: 1050, Read: 5100, Output: 50}) // its result is never sent
	reader := newReader(t, h)

	var whole []ask.CallCharge
	check(t, reader.With(t.Context(), ask.Request{}, func(db *duck.DB) (err error) {
		whole, err = db.All[ask.CallCharge](t.Context(), `
			select tool_use_id, round(sum(tokens))::bigint as tokens, sum(cost_usd) as cost_usd
			from ledger() join _tool_calls on item_key in (input_key, result_key)
			group by all`)
		return err
	}))
	c, err := reader.Conversation(t.Context(), ask.Request{}, "s", "")
	if err != nil || len(whole) != 5 {
		t.Fatal(whole, err)
	}
	for _, want := range whole {
		got, err := reader.CallCharges(t.Context(), c.Thread, []string{want.ToolUseID})
		if err != nil || len(got) != 1 || got[0].Tokens != want.Tokens || math.Abs(*got[0].CostUSD-*want.CostUSD) > 1e-12 {
			t.Errorf("got %+v, %v, want %+v", got, err, want)
		}
	}
}
