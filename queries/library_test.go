package queries_test

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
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
			if _, err := queries.Builtin().Call(catalog.Session{}, query.Name, flags...); err != nil {
				t.Errorf("example %q: %v", example, err)
			}
		}
	}
}

func TestEveryQueryAnswersOnAnEmptyArchive(t *testing.T) {
	t.Parallel()
	db := openWithExports(t, etltest.NewHistory(t))
	for _, query := range queries.Builtin().All() {
		table := answer(t, db, query)
		if isFromPrices := query.Name == "prices" || query.Name == "break-even"; !isFromPrices && len(table.Rows) > 0 {
			t.Errorf("%s makes %v of nothing", query.Name, table.Rows)
		}
	}
}

func TestNoQueryTakesUnpricedRequestsAsFree(t *testing.T) {
	t.Parallel()
	db := openWithExports(t, historyOfEverything(t, "mystery"))
	for _, query := range queries.Builtin().All() {
		table := answer(t, db, query)
		for i, column := range table.Columns {
			isCost := slices.Contains([]string{"cost_usd", "cost_share", "cost_ratio", "saving_usd"}, column.Name)
			if isCost && slices.ContainsFunc(table.Rows, func(r []any) bool { return r[i] != nil }) {
				t.Errorf("%s has a %s without a price: %v", query.Name, column.Name, table.Rows)
			}
		}
	}
}

func TestEveryQueryTakesEveryFilter(t *testing.T) {
	t.Parallel()
	db := openWithExports(t, historyOfEverything(t, "claude-opus-5-5"))
	for _, query := range queries.Builtin().All() {
		table := answer(t, db, query)
		layout := query.Layout
		for _, name := range slices.Concat(layout.Show, layout.Drop, layout.Total) {
			if !slices.ContainsFunc(table.Columns, func(c catalog.Column) bool { return c.Name == name }) {
				t.Errorf("the header of %s names %s, which is no column", query.Name, name)
			}
		}
		for _, filters := range []string{
			"--since 20261109 --tz Asia/Tokyo --with-subagents",
			"--until 20261108 --whole-sessions --project shop --machine desk",
			"--session s1 --model claude-opus-5-5 --agent-type worker",
			"--project nowhere",
		} {
			answer(t, db, query, strings.Fields(filters)...)
		}
	}
}

// openWithExports opens a history, which team queries see as one member's exports.
func openWithExports(t *testing.T, h *etltest.History) *catalog.DB {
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

// historyOfEverything is two days on which each kind of record occurs.
func historyOfEverything(t *testing.T, model string) *etltest.History {
	h := etltest.NewHistory(t)
	work := etltest.Response{Model: model, Input: 3, Write5m: 2000, Read: 9000, Output: 100}
	for day, id := range []string{"s1", "s2"} {
		session := h.Session(id)
		session.Prompt("<command-name>/review</command-name>")
		session.Instructions("# Rules\n" + strings.Repeat("Be brief. ", 10+day))
		session.Result(session.Call(work, "Read", etltest.Fields{"file_path": "/home/dev/shop/cart.go"}), "package cart")
		task := session.Call(work, "Agent", etltest.Fields{"subagent_type": "worker", "description": "Check the cart"})
		worker := session.Subagent("a"+id, "worker", etltest.Fields{"toolUseId": task})
		worker.Prompt("Check the cart")
		worker.Result(worker.Call(work, "mcp__github__get_issue", nil), "Closed", etltest.Fields{"is_error": true})
		worker.Reply(work, etltest.Fields{"attributionSkill": "kit:review", "attributionPlugin": "kit"})
		session.Result(task, "All is well", etltest.Fields{"agentId": "a" + id})
		session.Subagent("b"+id, "idle").Reply(etltest.Response{Model: model}) // zeros to divide by
		session.Add("system", etltest.Fields{"subtype": "compact_boundary"})
		session.Reply(work)
		session.Add("pr-link", etltest.Fields{"prUrl": "https://example.com/acme/shop/pull/7"})
		session.Add("cost-state", etltest.Fields{"totalCostUSD": 0.25})
		session.Reply(etltest.Response{Model: "<synthetic>"}, etltest.Fields{"error": "rate_limit"})
		h.Wait(24 * time.Hour)
	}
	return h
}

// answer runs a query with the flags that it cannot do without. It fails the
// test on an error, and on a number that is not finite.
func answer(t *testing.T, db *catalog.DB, query *queries.Query, flags ...string) *catalog.Table {
	t.Helper()
	flags = append(neededFlags(query), flags...)
	c, err := queries.Builtin().Call(catalog.Session{Zone: time.UTC}, query.Name, flags...)
	var table *catalog.Table
	if err == nil {
		table, err = c.Table(t.Context(), db)
	}
	if err != nil {
		if failure, ok := errors.AsType[*catalog.Error](err); !ok || !strings.Contains(failure.Message, "no session id begins with s") {
			t.Errorf("%s %v: %v", query.Name, flags, err)
		}
		return &catalog.Table{}
	}
	for _, r := range table.Rows {
		for i, value := range r {
			if f, ok := value.(float64); ok && (math.IsNaN(f) || math.IsInf(f, 0)) {
				t.Errorf("%s %v: %s is %v", query.Name, flags, table.Columns[i].Name, f)
			}
		}
	}
	return table
}

// neededFlags takes the required flags from a query's first example.
func neededFlags(query *queries.Query) []string {
	// These need one flag or another, which a header cannot say.
	flags := map[string][]string{
		"compare": {"--session", "s1", "--group", "both=s1,s2"},
		"what-if": {"--to", "claude-sonnet-5-5"},
	}[query.Name]
	example := wordsOf(strings.Join(query.Examples, " "))
	for _, param := range query.Params {
		if at := slices.Index(example, "--"+param.Flag); param.IsRequired && at >= 0 {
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
