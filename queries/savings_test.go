package queries_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema"
	"github.com/cclake/cclake/schema/schematest"
)

func TestSavings(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	session := func(id, project string) *etltest.Thread {
		return h.Session(id, etltest.Fields{"cwd": "/home/dev/" + project})
	}
	carry := func(thread *etltest.Thread, chars int) {
		thread.Instructions(strings.Repeat("x", chars))
		thread.Reply(etltest.Response{Write5m: 20_000})
		thread.Reply(etltest.Response{Read: 20_000})
	}
	h.At("2026-10-09 10:00:00") // a day before the default period
	carry(session("early", "large"), 24_000)
	h.At("2026-11-08 10:00:00")
	carry(session("late", "large"), 24_000)
	carry(session("before", "trimmed"), 24_000)
	carry(session("after", "trimmed"), 6000)

	parent := session("parent", "team")
	parent.Prompt("Check both.")
	for i := range 2 {
		call := parent.Call(etltest.Response{}, "Agent", nil)
		parent.Subagent(fmt.Sprint("a", i), "link checker", etltest.Fields{"toolUseId": call}).Reply(etltest.Response{Write5m: 10_000, Output: 100})
	}

	paused := session("paused", "paused")
	paused.Reply(etltest.Response{Write5m: 100_000})
	h.Wait(10 * time.Minute)
	paused.Reply(etltest.Response{Write5m: 100_000})

	long := session("long", "long")
	long.Reply(etltest.Response{Write5m: 20_000})
	for range 20 {
		long.Reply(etltest.Response{Read: 200_000, Write5m: 100})
	}

	unpriced := session("unpriced", "mystery")
	carry(unpriced, 24_000)
	unpriced.Reply(etltest.Response{Read: 20_000, Model: "mystery"})
	db := schematest.Open(t, h)

	// 16,000 characters too many are 5,333 tokens, written once and read once.
	const trim = 16_000.0 / 3 * (5 + 0.2) / 1e6
	expect(t, db, "savings --project large", "change saving_usd saving_share evidence", row{
		"Trim /home/dev/large/CLAUDE.md from 24,000 to 8,000 characters", trim, trim / 0.104, "instructions-cost --by section --since 2026-10-10 --project large",
	})
	expect(t, db, "savings --project large --since 2026-10-01", "saving_usd", row{2 * trim})
	expect(t, db, "savings --project trimmed", "lever")
	expect(t, db, "savings --project mystery", "saving_usd saving_share", row{trim, nil})

	// Sonnet halves both runs of $0.052, and a batch saves one start-up.
	expect(t, db, "savings --project team", "lever saving_usd evidence",
		row{"model", 0.052, "what-if --agent-type 'link checker' --to claude-sonnet-5-5 --since 2026-10-10 --project team"},
		row{"batch", 0.05, "triage --since 2026-10-10 --project team"})

	// Two writes at $5, against one at $8 and a read.
	expect(t, db, "savings --project paused", "setting saving_usd", row{"promptCacheTtl: 1h", 1 - 0.82})

	// One compaction leaves 35,000 of 150,000 tokens, and spares 20 requests the rest.
	const compaction = (150_000*0.2 + 5000*20 + 35_000*5) / 1e6
	expect(t, db, "savings --project long", "lever saving_usd", row{"compact", 20*115_000*0.2/1e6 - compaction})

	expect(t, db, "savings --limit 2", "lever", row{"compact"}, row{"model"})
	expectRefusal(t, db, "savings --keep-chars -1", "cannot be negative")
}

func TestSavingsAndTriageAgreeOnRunsThatNameNoCall(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	parent := h.Session("parent")
	parent.Prompt("Check both.")
	parent.Reply(etltest.Response{})
	for _, id := range []string{"a1", "a2"} {
		parent.Subagent(id, "checker").Reply(etltest.Response{Write5m: 10_000, Output: 100})
	}
	db := schematest.Open(t, h)

	expect(t, db, "triage", "verdict saving_usd", row{"batch", 0.05})
	expect(t, db, "savings", "lever saving_usd", row{"model", 0.052}, row{"batch", 0.05})
}

func TestAdviceOnAModelPricesEveryRunOnThatModel(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	parent := h.Session("parent")
	for i, model := range []string{"claude-opus-5-5", "claude-opus-5-5", "claude-sonnet-5-5"} {
		parent.Prompt("Review.")
		handOver(parent, etltest.Response{}, fmt.Sprint("a", i), "reviewer", 3, func(run *etltest.Thread) {
			run.Reply(etltest.Response{Output: 50_000, Model: model})
		})
	}
	db := schematest.Open(t, h)

	// Two runs of $1 halve, and the one on Sonnet stays as it is.
	expect(t, db, "what-if --to claude-sonnet-5-5 --agent-type reviewer", "saving_usd", row{1})
	expect(t, db, "triage", "reason saving_usd", row{"try claude-sonnet-5-5", 1})
	expect(t, db, "savings", "change saving_usd", row{"Run reviewer on claude-sonnet-5-5", 1})
}

func TestAdviceOnAModelLeavesAdvisorsAsTheyAre(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	parent, answer := h.Session("parent"), etltest.Response{Output: 50_000}
	answer.Usage = etltest.Fields{"iterations": []etltest.Fields{
		answer.Tokens().With(etltest.Fields{"type": "message"}),
		etltest.Response{Output: 5000}.Tokens().With(etltest.Fields{"type": "advisor_message", "model": "claude-opus-5-5"}),
	}}
	parent.Prompt("Review.")
	handOver(parent, etltest.Response{}, "a", "reviewer", 3, func(run *etltest.Thread) { run.Reply(answer) })
	db := schematest.Open(t, h)

	expect(t, db, "triage", "cheaper_saving_usd", row{0.5})
	expect(t, db, "savings", "saving_usd", row{0.5})
}

func TestAPriceOfOnesOwnDoesNotAgeAModel(t *testing.T) {
	t.Parallel()
	db := schematest.Open(t, etltest.NewHistory(t))
	own := []string{"claude-sonnet-5-5", "standard", "0", "", "", "1", "1", "1", "1", "1", "own", "prices.csv"}
	if err := db.UsePrices(t.Context(), append(schema.BuiltinPrices(), own)); err != nil {
		t.Fatal(err)
	}
	schematest.Expect(t, db, "select cheaper_model from cheaper_models() where model = 'claude-opus-5-5'", row{"claude-sonnet-5-5"})
}
