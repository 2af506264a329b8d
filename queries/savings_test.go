package queries_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/prices"
	"github.com/cclake/cclake/schema/schematest"
)

func TestSavings(t *testing.T) {
	inFullRun(t)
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
	for range 100 {
		long.Reply(etltest.Response{Read: 200_000, Write5m: 100})
	}

	away := session("away", "break")
	away.Reply(etltest.Response{Write5m: 20_000})
	away.Reply(etltest.Response{Read: 20_000, Write5m: 80_000})
	h.Wait(2 * time.Hour)
	away.Reply(etltest.Response{Write5m: 100_000})

	for i := range 5 {
		idle := session(fmt.Sprint("idle", i), "idle")
		listing := "- audit: " + strings.Repeat("x", 3000) + "\n- ship: Ships it."
		idle.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "skill_listing", "content": listing, "names": []string{"audit", "ship"}}})
		idle.Call(etltest.Response{Write5m: 10_000}, "Skill", etltest.Fields{"skill": "ship"})
	}

	lock := session("lock", "lock")
	lock.Result(lock.Call(etltest.Response{Write5m: 1000}, "Read", etltest.Fields{"file_path": "/yarn.lock"}), strings.Repeat("abc", 20_000))
	lock.Reply(etltest.Response{Read: 1000, Write5m: 20_000})
	db := schematest.Open(t, h)

	// Two thirds of 8,050 tokens, with the markup, are too many, and are written once and read once.
	const trim = 8050.0 * 2 / 3 * (5 + 0.2) / 1e6
	expectLever(t, db, "--project large", "trim", "change saving_usd saving_share command", row{
		"Trim /home/dev/large/CLAUDE.md from 24,000 to 8,000 characters", trim, trim / 0.104,
		"cclake instructions-cost --by section --since 2026-10-10 --project large --tz UTC",
	})
	expectLever(t, db, "--project large --since 2026-10-01", "trim", "saving_usd", row{2 * trim})
	expectLever(t, db, "--project large --until 2026-10-31", "trim", "first_day last_day", row{"2026-09-10", "2026-10-09"})
	expectLever(t, db, "--project trimmed", "trim", "saving_usd")

	// Sonnet halves both runs of $0.052, and a batch saves one start-up, with no risk.
	expect(t, db, "savings --project team --agent-type subagents", "lever saving_usd evidence",
		row{"batch", 0.05, "triage --since 2026-10-10 --project team --agent-type subagents --tz UTC"},
		row{"model", 0.052, "what-if --agent-type 'link checker' --to claude-sonnet-5-6 --since 2026-10-10 --project team --tz UTC"})

	// Two writes at $5, against one at $8 and a read.
	expectLever(t, db, "--project paused", "cache", "settings_json saving_usd", row{`{"promptCacheTtl":"1h"}`, 1 - 0.82})

	// One compaction takes 115,000 tokens from 100 requests, and the 85,000 that stay are written again.
	const compaction = (150_000*0.2 + 5000*20 + 85_000*(5-0.2)) / 1e6
	expectLever(t, db, "--project long --compact-at 150000", "compact", "settings_json saving_usd",
		row{`{"autoCompactWindow":183000}`, 100*115_000*0.2/1e6 - compaction})
	// The best size is the one that leaves least of these 200,000.
	expectLever(t, db, "--project long", "compact", "change", row{"Compact at 90,000 tokens"})

	// After two hours, all but a new start of 35,000 tokens was written in vain.
	expectLever(t, db, "--project break", "rebuild", "subject saving_usd", row{"breaks", 65_000 * 5 / 1e6})
	expectLever(t, db, "--project idle", "unused", "settings_json", row{`{"skillOverrides":{"audit":"user-invocable-only"}}`})
	expectLever(t, db, "--project lock", "results", "change brief", row{"Keep Read results short for /yarn.lock", "Keep Read results short"})
	expectRefusal(t, db, "savings --keep-chars -1", "cannot be negative")
}

// expectLever is expect for the rows of one lever of savings.
func expectLever(t *testing.T, db *duck.DB, flags, lever, columns string, want ...row) {
	t.Helper()
	var got [][]any
	for _, r := range ask(t, db, "savings "+flags, "lever "+columns) {
		if r[0] == lever {
			got = append(got, r[1:])
		}
	}
	if !schematest.Matches(got, want) {
		t.Errorf("savings %s: %s: %s\n got %v\nwant %v", flags, lever, columns, got, want)
	}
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
	expect(t, db, "savings", "lever saving_usd", row{"batch", 0.05}, row{"model", 0.052})
}

func TestAdviceOnAModelPricesEveryRunOnThatModel(t *testing.T) {
	inFullRun(t)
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
	expect(t, db, "triage", "reason saving_usd", row{"try claude-sonnet-5-6", 1})
	expect(t, db, "savings --agent-type reviewer", "change saving_usd", row{"Run reviewer on claude-sonnet-5-6", 1})
}

func TestAdviceOnAModelLeavesAdvisorsAsTheyAre(t *testing.T) {
	inFullRun(t)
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
	expect(t, db, "savings --agent-type reviewer", "saving_usd", row{0.5})
}

func TestAPriceOfOnesOwnDoesNotAgeAModel(t *testing.T) {
	inFullRun(t)
	db := schematest.Open(t, etltest.NewHistory(t))
	own := []string{"claude-sonnet-5-6", "standard", "0", "", "", "1", "1", "1", "1", "1", "own", "prices.csv"}
	if err := catalog.UsePrices(t.Context(), db, append(prices.Builtin(), own)); err != nil {
		t.Fatal(err)
	}
	schematest.Expect(t, db, "select cheaper_model from cheaper_models() where model = 'claude-opus-5-5'", row{"claude-sonnet-5-6"})
}

func TestCompactingAnUncachedContextSavesInput(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	listing := "- audit: " + strings.Repeat("x", 30_000)
	for i, longRequests := range []int{100, 0, 0, 0, 0} {
		session := h.Session(fmt.Sprint("s", i))
		session.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "skill_listing", "content": listing, "names": []string{"audit"}}})
		session.Reply(etltest.Response{Input: 20_000})
		for range longRequests {
			session.Reply(etltest.Response{Input: 200_000})
		}
	}
	db := schematest.Open(t, h)

	// Each of 100 contexts shrinks to 60,000 tokens, for one call that reads 70,000 and writes 5,000.
	const saving = (100*140_000*4 - 70_000*4 - 5000*20) / 1e6
	expectLever(t, db, "--compact-at 70000", "compact", "saving_usd", row{saving})
	schematest.Expect(t, db, "select saving_usd > "+fmt.Sprint(saving)+" from advice(compact_at := 70000) where lever = 'together'", row{true})
}
