package queries_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

// TestSettingsTogether follows the advice in the simulator. With -full -v it logs the figures of docs/guide/advice.md.
func TestSettingsTogether(t *testing.T) {
	inFullRun(t)
	count := uint64(4)
	if *isFull {
		count = 24
	}
	h := etltest.NewHistory(t)
	var histories []playedHistory
	for seed := range count {
		rules := simRules{mainTTL: longTTL, subagentTTL: shortTTL, compactsAt: largeWindow, rereadTokens: 10_000, instructionTokens: 10_000}
		if seed%2 == 1 {
			rules.mainTTL, rules.subagentTTL = shortTTL, longTTL
		}
		p := playedHistory{fmt.Sprintf("seed%02d", seed), simWork(100 + seed), rules}
		(&simPlay{simRules: p.rules, history: h, project: p.project}).play(p.work)
		histories = append(histories, p)
	}
	db := schematest.Open(t, h)

	var errs []float64
	levers := map[any]int{}
	for _, p := range histories {
		rows := ask(t, db, "savings --project "+p.project, "lever subject change saving_usd")
		total := func(change func(*simRules)) float64 {
			return floats.Sum(slices.Collect(maps.Values(p.costUnder(change))))
		}
		saved := total(func(*simRules) {}) - total(func(rules *simRules) {
			for _, r := range rows {
				levers[r[0]]++
				follow(rules, r[0].(string), fmt.Sprint(r[1]), r[2].(string))
			}
		})
		last := rows[len(rows)-1]
		if last[0] != "together" {
			t.Fatalf("%s ends with %v", p.project, last)
		}
		errs = append(errs, last[3].(float64)/saved-1)
	}
	t.Logf("%d histories with %v: mean error %+.1f%%, worst %.1f%%", count, levers, 100*floats.Sum(errs)/float64(count), 100*sizeQuantile(errs, 1))
	if sizeQuantile(errs, 1) > 0.05 {
		t.Errorf("want each saving within 5%%, got %.3f", errs)
	}
}

// follow makes one change, if it is a setting.
func follow(rules *simRules, lever, subject, change string) {
	switch lever {
	case "cache":
		ttl := shortTTL
		if strings.HasSuffix(change, "an hour") {
			ttl = longTTL
		}
		if subject == "subagents" {
			rules.subagentTTL = ttl
		} else {
			rules.mainTTL = ttl
		}
	case "compact":
		rules.compactsAt, _ = strconv.Atoi(strings.ReplaceAll(strings.Fields(change)[2], ",", ""))
	case "model":
		rules.onSonnet = append(rules.onSonnet, subject)
	case "trim":
		rules.trimmedTokens = rules.instructionTokens - 8000/3
	}
}
