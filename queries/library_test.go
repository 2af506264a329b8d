package queries_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/schematest"
)

var (
	comment     = regexp.MustCompile(`--.*`)
	privateName = regexp.MustCompile(`([\s(,]|priced\(')_[a-z]\w+`)
	outputFlag  = regexp.MustCompile(`--(fresh|wide|json|show-sql|format \w+)`)
	exampleWord = regexp.MustCompile(`(?:'[^']*'|[^\s'])+`)
)

func TestEveryQueryHasAFullHeaderAndUsesPublicNames(t *testing.T) {
	t.Parallel()
	for _, query := range queries.Builtin().All() {
		if query.Err != nil || !strings.HasSuffix(query.Question, "?") || query.Topic == "" || query.Empty == "" {
			t.Errorf("%s needs a question, a topic and an empty line (%v)", query.Name, query.Err)
		}
		if name := privateName.FindString(comment.ReplaceAllString(query.SQL, "")); name != "" {
			t.Errorf("%s uses the private name %s", query.Name, name)
		}
		for _, example := range query.Examples {
			flags := wordsOf(outputFlag.ReplaceAllString(example, ""))
			if _, err := bind(append([]string{query.Name}, flags...)...); err != nil {
				t.Errorf("example %q: %v", example, err)
			}
		}
	}
}

func TestEveryQueryAnswersOnAnEmptyArchive(t *testing.T) {
	inFullRun(t)
	db := openWithExports(t, etltest.NewHistory(t))
	for _, query := range queries.Builtin().All() {
		result := answer(t, db, query)
		if isFromPrices := query.Name == "prices" || query.Name == "break-even"; !isFromPrices && len(result.Rows) > 0 {
			t.Errorf("%s makes %v of nothing", query.Name, result.Rows)
		}
	}
}

func TestNoQueryTakesUnpricedRequestsAsFree(t *testing.T) {
	inFullRun(t)
	db := openWithExports(t, historyOfEverything(t, "mystery"))
	for _, query := range queries.Builtin().All() {
		result := answer(t, db, query)
		for i, column := range result.Columns {
			isCost := slices.Contains([]string{"cost_usd", "cost_share", "cost_ratio", "saving_usd"}, column.Name)
			if isCost && slices.ContainsFunc(result.Rows, func(r []any) bool { return r[i] != nil }) {
				t.Errorf("%s has a %s without a price: %v", query.Name, column.Name, result.Rows)
			}
		}
	}
}

// openWithExports opens a history, which team queries see as one member's exports.
func openWithExports(t *testing.T, h *etltest.History) *duck.DB {
	t.Helper()
	db := schematest.Open(t, h)
	var script strings.Builder
	for _, view := range []string{"requests", "threads", "sessions"} {
		fmt.Fprintf(&script, "create temp view exported_%s as select *, 'one' as member, 'any' as month from selected_%[1]s();\n", view)
	}
	if err := db.Exec(t.Context(), script.String()+queries.TeamViews); err != nil {
		t.Fatal(err)
	}
	return db
}

// historyOfEverything has a session on each of twelve days from 2026-11-08, with each
// kind of record. The third goes on past midnight, and every fourth starts no subagent.
func historyOfEverything(t *testing.T, model string) *etltest.History {
	h := etltest.NewHistory(t)
	for day := range 12 {
		h.At(fmt.Sprintf("2026-11-%02d 23:00:00", 8+day))
		id := fmt.Sprint("s", day+1, "-")
		work := etltest.Response{Model: model, Input: 3, Write5m: 40_000 + 30_000*(day/6) + 100*day, Read: 9000, Output: 100 + day}
		session := h.Session(id)
		session.Prompt("<command-name>/review</command-name>")
		session.Add("attachment", etltest.Fields{"attachment": etltest.Fields{"type": "skill_listing", "content": "- review\n- tidy"}})
		session.Instructions("# Rules\n" + strings.Repeat("Be brief. ", 10+day*day))
		session.Result(session.Call(work, "Read", etltest.Fields{"file_path": "/home/dev/shop/cart.go"}), "package cart")
		if day == 2 {
			h.Wait(2 * time.Hour)
			session.Prompt("Go on.")
		}
		if day%4 != 3 {
			task := session.Call(work, "Agent", etltest.Fields{"subagent_type": "worker", "description": "Check the cart"})
			worker := session.Subagent("a"+id, "worker", etltest.Fields{"toolUseId": task})
			worker.Prompt("Check the cart")
			worker.Instructions("# Rules\n" + strings.Repeat("Be brief. ", 10+day*day))
			worker.Result(worker.Call(work, "mcp__github__get_issue", nil), "Closed", etltest.Fields{"is_error": true})
			worker.Reply(work, etltest.Fields{"attributionSkill": "kit:review", "attributionPlugin": "kit"})
			session.Result(task, "All is well", etltest.Fields{"agentId": "a" + id})
			session.Subagent("b"+id, "idle").Reply(etltest.Response{Model: model}) // zeros to divide by
		}
		session.Add("system", etltest.Fields{"subtype": "compact_boundary"})
		session.Reply(work, etltest.Fields{"attributionSkill": "tidy"})
		session.Add("pr-link", etltest.Fields{"prUrl": "https://example.com/acme/shop/pull/7"})
		session.Add("cost-state", etltest.Fields{"totalCostUSD": 0.25})
		session.Reply(etltest.Response{Model: "<synthetic>"}, etltest.Fields{"error": "rate_limit"})
	}
	return h
}

// answer runs a query with the flags that it cannot do without. It fails the
// test on an error, and on a number that is not finite.
func answer(t *testing.T, db *duck.DB, query *queries.Query, flags ...string) *table.Table {
	t.Helper()
	flags = append(neededFlags(query), flags...)
	c, err := bind(append([]string{query.Name}, flags...)...)
	var result *table.Table
	if err == nil {
		result, err = c.Table(t.Context(), db)
	}
	if err != nil {
		if !strings.Contains(err.Error(), "no session id begins with s") && !strings.Contains(err.Error(), "is for an archive") {
			t.Errorf("%s %v: %v", query.Name, flags, err)
		}
		return &table.Table{}
	}
	for _, r := range result.Rows {
		for i, value := range r {
			if f, ok := value.(float64); ok && (math.IsNaN(f) || math.IsInf(f, 0)) {
				t.Errorf("%s %v: %s is %v", query.Name, flags, result.Columns[i].Name, f)
			}
		}
	}
	return result
}

// neededFlags takes the required flags from a query's first example.
func neededFlags(query *queries.Query) []string {
	// These need one flag or another, which a header cannot say.
	flags := map[string][]string{
		"compare":      {"--group", "one=s4-", "--group", "many=s3-,s4-,s5-,s12-"},
		"before-after": {"--at", "2026-11-14"},
		"what-if":      {"--to", "claude-sonnet-5-5"},
	}[query.Name]
	example := wordsOf(strings.Join(query.Examples, " "))
	for _, param := range query.Params {
		if at := slices.Index(example, "--"+param.Flag); param.IsRequired && at >= 0 && !slices.Contains(flags, example[at]) {
			flags = append(flags, example[at:at+2]...)
		}
	}
	return flags
}

// wordsOf splits an example as a shell does.
func wordsOf(example string) (words []string) {
	for _, word := range exampleWord.FindAllString(example, -1) {
		words = append(words, strings.ReplaceAll(word, "'", ""))
	}
	return words
}
