package queries_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/schema/schematest"
)

// oddHistory has usage that jumps about, lines with any parent, and forks.
func oddHistory(t *testing.T, seed uint64) *etltest.History {
	h, random := etltest.NewHistory(t), rand.New(rand.NewPCG(seed, 0))
	size := func() int { return random.IntN(1 << random.IntN(15)) }
	models := []string{"claude-opus-5-5", "claude-opus-5-5", "claude-opus-5-5", "claude-haiku-4-5", "mystery"}
	for session := range 20 {
		thread, context := h.Session(fmt.Sprint("s", session)), size()
		var uuids []any
		for i := range 30 {
			h.Wait(time.Duration(size()) * time.Second)
			context = max(context+size()-size()/2, 0)
			r := etltest.Response{Model: models[random.IntN(len(models))], Output: size(), Read: max(context-size(), 0), IsUnfinished: i%4 == 0}
			r.Input = min(size(), context-r.Read)
			r.Write1h = context - r.Read - r.Input
			switch random.IntN(10) {
			case 0:
				thread.Reply(etltest.Response{})
			case 1:
				thread.Add("system", etltest.Fields{"subtype": "compact_boundary"})
			case 2:
				line := thread.Make("user", etltest.Fields{"message": etltest.Fields{"content": filling(size(), 0)}})
				uuids = append(uuids, line["uuid"], line["parentUuid"])
				thread.Copy(line.With(etltest.Fields{"parentUuid": uuids[random.IntN(len(uuids))]}))
			case 3:
				fork := thread.Subagent(fmt.Sprint("f", i), "fork", etltest.Fields{"isFork": true})
				fork.Copy(thread.Reply(r))
				fork.Reply(r)
			case 4:
				pass := r.Tokens().With(etltest.Fields{"type": "message"})
				r.Usage = etltest.Fields{"iterations": []etltest.Fields{pass, pass.With(etltest.Fields{"type": "advisor_message"}), {"type": "message", "input_tokens": size() % 3}}}
				thread.Reply(r)
			default:
				read(thread, r, fmt.Sprint("/", i), 12+size())
			}
		}
	}
	return h
}

func TestTheLedgerAddsUpToTheBillUnderAnyFilter(t *testing.T) {
	inFullRun(t)
	db := schematest.Open(t, oddHistory(t, 1))
	if failures, err := catalog.Check(t.Context(), db); err != nil || len(failures) > 0 {
		t.Fatal(failures, err)
	}
	for _, filters := range []string{"", "--since 2026-11-10 --until 2026-11-13", "--model haiku", "--agent-type fork", "--session s1"} {
		billed := 0.0
		for _, day := range ask(t, db, "daily "+filters, "cost_usd") {
			usd, _ := day[0].(float64)
			billed += usd
		}
		// The filters of that call are still in force.
		schematest.Expect(t, db, "select sum(cost_usd), sum(cost_usd) > 0, min(least(output_usd, write_usd, reread_usd, rebuild_usd)) from ledger()", row{billed, true, 0})
		// The running sums give each item what a join to each of its requests does.
		schematest.Expect(t, db, `
			select count(*) > 0, count(*) filter (abs(coalesce(summed, 0) - coalesce(joined, 0)) > 1e-9)
			from (select thread_key, source, name, label, sum(write_usd + reread_usd + rebuild_usd) as summed from ledger() group by all)
			natural full join (select thread_key, source, name, label, sum(cost_usd) as joined from carried_items() group by all)
			where source like 'tool%'`, row{true, 0})
	}
}
