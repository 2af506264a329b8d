package health

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/schema/schematest"
)

const day = 24 * time.Hour

func TestTheAlarmWaitsUntilTheSweepIsNear(t *testing.T) {
	now := time.Date(2026, 11, 30, 12, 0, 0, 0, time.UTC)
	type ages map[string]time.Duration
	for name, c := range map[string]struct {
		settings string
		files    ages
		expiring int
		sweepIn  time.Duration // zero for never
	}{
		"a running session":           {"", ages{"s.jsonl": 0}, 0, 30 * day},
		"three weeks old":             {`{"model": "opus"}`, ages{"s.jsonl": 22 * day}, 0, 8 * day},
		"in its last week":            {"", ages{"s.jsonl": 24 * day}, 1, 6 * day},
		"overdue":                     {"", ages{"s.jsonl": 40 * day}, 1, -10 * day},
		"running, kept for a day":     {`{"cleanupPeriodDays": 1}`, ages{"s.jsonl": time.Hour}, 0, 23 * time.Hour},
		"past half a short period":    {`{"cleanupPeriodDays": 4}`, ages{"s.jsonl": 3 * day}, 1, day},
		"saved with a BOM, in quotes": {"\ufeff{\"cleanupPeriodDays\": \"90\"}\r\n", ages{"s.jsonl": 40 * day}, 0, 50 * day},
		"broken settings":             {`{"cleanupPeriodDays": 90,`, ages{"s.jsonl": 29 * day}, 1, day},
		"paused by 0":                 {`{"cleanupPeriodDays": 0}`, ages{"s.jsonl": 90 * day}, 0, 0},
		"paused by a word":            {`{"cleanupPeriodDays": "never"}`, ages{"s.jsonl": 90 * day}, 0, 0},
		"memory":                      {"", ages{"memory/MEMORY.md": 90 * day}, 0, 0},
		"old output, live session":    {"", ages{"s.jsonl": 0, "s/tool-results/a.txt": 29 * day}, 1, day},
		"a subagent goes with it":     {"", ages{"s.jsonl": 29 * day, "s/subagents/agent-a.jsonl": day}, 2, day},
	} {
		t.Run(name, func(t *testing.T) {
			h := etltest.NewHistory(t)
			h.Write("../settings.json", c.settings)
			for path, age := range c.files {
				h.Write("-p/"+path, "{}\n")
				if err := os.Chtimes(filepath.Join(h.Dir, "-p", path), now, now.Add(-age)); err != nil {
					t.Fatal(err)
				}
			}
			k, err := Inspect(t.Context(), lake.At(t.TempDir()), config.Settings{Sources: []string{h.Dir}}, now)
			var sweepIn time.Duration
			if k.SweepAt != nil {
				sweepIn = k.SweepAt.Sub(now)
			}
			if err != nil || k.PendingFiles != len(c.files) || k.ExpiringFiles != c.expiring || sweepIn != c.sweepIn {
				t.Errorf("%d pending, %d expiring, sweep in %v, error %v", k.PendingFiles, k.ExpiringFiles, sweepIn, err)
			}
		})
	}
}

func TestTheShortestSettingOfAnySessionCounts(t *testing.T) {
	const five, ninety, paused = `{"cleanupPeriodDays": 5}`, `{"cleanupPeriodDays": 90}`, `{"cleanupPeriodDays": 0}`
	type files map[string]string
	for name, c := range map[string]struct {
		files      files
		entrypoint string
		days       int
	}{
		"another repository's":       {files{"settings.json": ninety, "other/.claude/settings.json": five}, "cli", 5},
		"also while the user's is 0": {files{"settings.json": paused, "other/.claude/settings.local.json": five}, "cli", 5},
		"a longer one saves nothing": {files{"other/.claude/settings.json": ninety}, "cli", 30},
		"a managed one wins":         {files{"remote-settings.json": ninety, "other/.claude/settings.json": five}, "cli", 90},
		"the desktop app is exempt":  {files{"settings.json": five}, "claude-desktop", 0},
		"unless it has its own":      {files{"settings.json": `{"desktopSessionCleanupPeriodDays": 9}`}, "claude-desktop", 9},
	} {
		h := etltest.NewHistory(t)
		for path, content := range c.files {
			h.Write("../"+path, content)
		}
		h.Session("other", etltest.Fields{"cwd": filepath.Join(h.Dir, "../other")}).Prompt("Go on.")
		s := h.Session("s", etltest.Fields{"entrypoint": c.entrypoint})
		s.Prompt("Go on.")
		from := h.Sources()[0]
		if _, days := retentionOf(from, from.List().Files).sweepOf(source.File{Source: h.Dir, Path: s.Path}); days != c.days {
			t.Errorf("%s: swept after %d days, want %d", name, days, c.days)
		}
	}
}

func TestAMirrorThatIsAwayIsARiskAfterTwoWeeks(t *testing.T) {
	now := time.Now()
	for age, want := range map[time.Duration]int{13 * day: 0, 15 * day: 1} {
		if risks := (Keeping{Mirror: &Mirror{SyncedAt: new(now.Add(-age))}}).Risks(now); len(risks) != want {
			t.Errorf("after %v: %q", age, risks)
		}
	}
}

func TestBudgetsFollowTheLocalCalendar(t *testing.T) {
	h := etltest.NewHistory(t)
	s := h.Session("s")
	// In Tokyo: the last of October, a Sunday, a Monday, and the next Sunday.
	for _, at := range []string{"2026-10-31 14:59:00", "2026-11-01 14:59:00", "2026-11-01 15:00:00", "2026-11-07 15:00:00"} {
		h.At(at)
		s.Reply(etltest.Response{Input: 125_000})
	}
	s.Reply(etltest.Response{Model: "claude-future-9", Input: 1})
	now := time.Date(2026, 11, 8, 9, 0, 0, 0, zone(t, "Asia/Tokyo"))
	limits := []Budget{{Period: Day, LimitUSD: 0.5}, {Period: Week, LimitUSD: 0.99}, {Period: Month, LimitUSD: 2}}
	history, err := ReadHistory(t.Context(), schematest.Open(t, h), limits, now)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []Budget{{Day, 0.5, 0.5, 1, false}, {Week, 0.99, 1, 1, true}, {Month, 2, 1.5, 1, false}} {
		if history.Budgets[i] != want {
			t.Errorf("got %+v, want %+v", history.Budgets[i], want)
		}
	}
}

func TestABudgetsDayBeginsAsInTheReports(t *testing.T) {
	h := etltest.NewHistory(t)
	h.At("2026-03-08 04:30:00") // 23:30 in Havana, whose next day has no midnight
	h.Session("s").Reply(etltest.Response{Input: 125_000})
	now := time.Date(2026, 3, 8, 9, 0, 0, 0, zone(t, "America/Havana"))
	history, err := ReadHistory(t.Context(), schematest.Open(t, h), []Budget{{Period: Day}}, now)
	if err != nil || history.Budgets[0].SpentUSD != 0 {
		t.Errorf("got %+v, %v", history.Budgets, err)
	}
}

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestParseBudget(t *testing.T) {
	for text, want := range map[string]Budget{
		"50/day": {Period: Day, LimitUSD: 50}, "$1,200.50 / Month": {Period: Month, LimitUSD: 1200.5}, "week=300": {Period: Week, LimitUSD: 300},
		"50": {}, "1,5/day": {}, "-1/day": {}, "/day": {}, "5/year": {},
	} {
		if got, err := ParseBudget(text); got != want || (err != nil) != (want == Budget{}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}
