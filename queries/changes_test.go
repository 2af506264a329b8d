package queries_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/schema/schematest"
)

var (
	isFull       = flag.Bool("full", false, "use all the seeded histories that the docs give figures for")
	firstSeed    = flag.Uint64("changes.seed", 100_000, "the first seed of the histories for changes")
	sessionNoise = flag.Float64("changes.noise", 0.2, "their noise between sessions")
)

// plantedSteps are taken in turn.
var plantedSteps = []struct{ metric, cause string }{
	{"startup_tokens", "client"}, {"output_tokens", "effort"}, {"result_tokens", "MCP server"}, {"rebuild_rate", "client"},
	{"startup_tokens", "CLAUDE.md"}, {"output_tokens", "model"}, {"result_tokens", "client"}, {"rebuild_rate", "MCP server"},
}

// TestChangesOnSeededHistories logs the figures of docs/guide/changes.md when run with -full -v.
func TestChangesOnSeededHistories(t *testing.T) {
	inFullRun(t)
	db := schematest.Open(t, etltest.NewHistory(t))
	if *isFull {
		checkPlantedSteps(t, db, 240, 0.9)
		checkFalseAlarms(t, db, 60, 22)
	} else {
		checkPlantedSteps(t, db, 16, 0.75)
		checkFalseAlarms(t, db, 4, 2)
	}
}

// checkPlantedSteps ends each history on the third active day of its step.
func checkPlantedSteps(t *testing.T, db *duck.DB, count int, leastShare float64) {
	var plantings []planting
	for i := range count {
		step, day := plantedSteps[i%len(plantedSteps)], 15+i/len(plantedSteps)%5
		plantings = append(plantings, planting{
			seed: *firstSeed + uint64(i), days: day + 3, noise: *sessionNoise, stepDay: day, metric: step.metric, cause: step.cause,
		})
	}
	plant(t, db, plantings)
	rows := ask(t, db, "changes", "agent_type metric day cause project z")
	found, total := map[string]int{}, 0
	for _, p := range plantings {
		if slices.ContainsFunc(rows, func(r []any) bool {
			return r[0] == p.agentType() && r[1] == p.metric && r[2] == table.DayOf(workingDay(p.stepDay)) && strings.Contains(r[3].(string), p.cause)
		}) {
			found[p.metric]++
			total++
		} else {
			own := slices.DeleteFunc(slices.Clone(rows), func(r []any) bool { return r[0] != p.agentType() })
			t.Logf("missed %s by %s on %s: %v", p.metric, p.cause, table.DayOf(workingDay(p.stepDay)), own)
		}
	}
	for _, metric := range slices.Sorted(maps.Keys(found)) {
		t.Logf("%s: %d of %d", metric, found[metric], count/4)
	}
	t.Logf("found %d of %d on their day and with their cause; %d other rows", total, count, len(rows)-total)
	if float64(total) < leastShare*float64(count) {
		t.Errorf("want %g of the steps found", leastShare)
	}
}

// checkFalseAlarms asks after each of the last days of histories without a step, as a
// user would, so that an alarm counts even if it is withdrawn the day after.
func checkFalseAlarms(t *testing.T, db *duck.DB, count, looks int) {
	const warmUp, workingDaysAYear = 20, 260
	var plantings []planting
	for i := range count {
		p := planting{seed: *firstSeed + 1000 + uint64(i), days: warmUp + looks, noise: *sessionNoise}
		if i%4 == 0 {
			p.finalDay = warmUp
		}
		plantings = append(plantings, p)
	}
	plant(t, db, plantings)
	alarms := map[string]bool{}
	for look := range looks {
		command := fmt.Sprintf("changes --since %s --until %s", workingDay(warmUp).Format(time.DateOnly), workingDay(warmUp+look).Format(time.DateOnly))
		for _, r := range ask(t, db, command, "agent_type metric day days z project") {
			if alarm := fmt.Sprint(r[:3]); !alarms[alarm] {
				alarms[alarm] = true
				t.Logf("false alarm: %v", r)
			}
		}
	}
	years := float64(count*looks) / workingDaysAYear
	t.Logf("%d false alarms in %.1f years", len(alarms), years)
	if float64(len(alarms)) > years {
		t.Error("want at most one a year")
	}
}

func TestChanges(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	// Each project has an agent type of its own and four sessions a day. Its story turns on the 7th.
	stories := map[string]func(s *story, day, hour int){
		"midday": func(s *story, day, hour int) {
			if day > 7 || day == 7 && hour > 0 {
				s.startup, s.version = 30_000, "2.1.400"
			}
		},
		"reverted": func(s *story, day, _ int) {
			if day >= 5 && day < 8 {
				s.startup, s.version = 30_000, "2.1.400"
			} else if day >= 8 {
				s.version = "2.1.401"
			}
		},
		"lifetime": func(s *story, day, _ int) { s.isLong = day >= 7 },
		"errors": func(s *story, day, _ int) {
			if s.fails = day >= 7; s.fails {
				s.version, s.skill = "2.1.400", "deploy"
			}
		},
		"odd-day": func(s *story, day, _ int) {
			if day == 7 {
				s.startup = 60_000
			}
		},
		"growth": func(s *story, day, _ int) { s.startup += 500 * day },
		"mix": func(s *story, day, hour int) {
			if (hour == 0) != (day >= 7) {
				s.startup, s.model = 40_000, "claude-sonnet-5-5"
			}
		},
	}
	for name, tell := range stories {
		for day := 1; day <= 10; day++ {
			for hour := range 4 {
				s := story{startup: 20_000, version: "2.1.328"}
				tell(&s, day, hour)
				h.At(fmt.Sprintf("2026-11-%02d 1%d:00:00", day, hour))
				s.write(h.Session(fmt.Sprint(name, day, "-", hour), etltest.Fields{"cwd": "/" + name, "version": s.version}), name)
			}
		}
	}
	db := schematest.Open(t, h)

	expect(t, db, "changes --sort agent_type:asc", "project day metric cause",
		row{"/errors", "2026-11-07", "tool_error_rate", "several: client 2.1.328 → 2.1.400; skill deploy added"},
		row{"/lifetime", "2026-11-07", "cache_lifetime", "nothing that is recorded"},
		row{"/midday", "2026-11-07", "startup_tokens", "client 2.1.328 → 2.1.400"},
		row{"/reverted", "2026-11-08", "startup_tokens", "client 2.1.400 → 2.1.401"},
		row{"/reverted", "2026-11-05", "startup_tokens", "client 2.1.328 → 2.1.400"})
	// The morning after: 10,000 tokens more are written at $5 and read at $0.20, by 20 sessions in what counts as a week.
	expect(t, db, "changes --project reverted --since 2026-11-05 --until 2026-11-05", "before after days monthly_usd",
		row{20_000, 30_000, 1, 0.052 * 20 * 30 / 7})
}

// A story is what a session of TestChanges is like.
type story struct {
	startup               int
	version, model, skill string
	isLong, fails         bool
}

func (s story) write(session *etltest.Thread, agentType string) {
	run := session.Subagent("a"+fmt.Sprint(session.Common["sessionId"]), agentType)
	if s.skill != "" {
		listing := etltest.Fields{"type": "skill_listing", "content": "- " + s.skill + ": Ships it.", "names": []string{s.skill}}
		run.Add("attachment", etltest.Fields{"attachment": listing})
	}
	first := etltest.Response{Write5m: s.startup, Model: s.model}
	if s.isLong {
		first.Write5m, first.Write1h = 0, s.startup
	}
	run.Result(run.Call(first, "Bash", nil), "Done", etltest.Fields{"is_error": s.fails})
	run.Reply(etltest.Response{Read: s.startup, Model: s.model})
}
