package statusline_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/internal/statusline"
	"github.com/cclake/cclake/internal/statusline/store"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// midnight is in a zone whose days begin on no whole hour of UTC.
var (
	midnight = time.Date(2026, 11, 10, 0, 0, 0, 0, time.FixedZone("Kathmandu", 345*60))
	noon     = midnight.Add(12 * time.Hour)
)

// options gives an archive that has just a summary, and no states yet.
func options(t testing.TB, summary store.Summary) statusline.Options {
	t.Helper()
	a := archive.At(t.TempDir())
	check(t, os.Mkdir(filepath.Dir(a.Scratch()), 0o700))
	check(t, summary.Write(a))
	return statusline.Options{Archive: a.Dir, States: store.States(t.TempDir()), Now: noon}
}

func expect(t *testing.T, o statusline.Options, input, want string) {
	t.Helper()
	if got := statusline.Line([]byte(input), o); got != want {
		t.Errorf("%s\n got %s\nwant %s", input, got, want)
	}
}

var priced = store.Summary{Figures: store.Figures{Rates: []store.Rate{
	{Model: "opus", ContextUpTo: 1e9, Until: noon.Unix(), CacheRead: 1},
	{Model: "opus", ContextUpTo: 200_000, Input: 4e-6, CacheRead: 0.2e-6, CacheWrite5m: 5e-6, CacheWrite1h: 8e-6},
	{Model: "opus", ContextOver: 200_000, ContextUpTo: 1e9, CacheRead: 0.4e-6, CacheWrite5m: 10e-6},
	{Model: "opus", IsFast: true, ContextUpTo: 1e9, CacheRead: 1e-6, CacheWrite5m: 25e-6},
	{Model: "sonnet", ContextUpTo: 1e9, CacheRead: 0.1e-6, CacheWrite5m: 2.5e-6},
}}}

var whole = fmt.Sprintf(`{"session_id": "a", "model": {"id": "opus[1m]", "display_name": "Opus"}, "cost": {"total_cost_usd": 12.5},
	"context_window": {"total_input_tokens": 100000, "used_percentage": 25},
	"prompt_cache": {"warm": true, "ttl": "1h", "expires_at": %d, "recache_tokens_if_cold": 100000},
	"rate_limits": {"five_hour": {"used_percentage": 95, "resets_at": %d}, "seven_day": {"used_percentage": 46.4}}}`, noon.Unix()+3600, noon.Unix()+7200)

func TestTheLineFitsItsWidth(t *testing.T) {
	o := options(t, priced)
	wanted := map[int]string{
		0:  "Opus · $12.50 session · $12.50 today · 100k context (25%) · next $0.02 · warm until 13:00, then $0.80 · 5h 95% until 14:00, 7d 46%",
		81: "$12.50 · $12.50 today · 100k 25% · next $0.02 · $0.80 after 13:00 · 5h 95% 7d 46%",
		25: "$12.50 · $12.50 today",
	}
	for o.Width = range 140 {
		if want, ok := wanted[o.Width]; ok {
			expect(t, o, whole, want)
		}
		if got := statusline.Line([]byte(whole), o); got == "" || o.Width > 0 && utf8.RuneCountInString(got) > o.Width {
			t.Errorf("in %d columns: %q", o.Width, got)
		}
	}
}

func TestWhatTheNextRequestCosts(t *testing.T) {
	o := options(t, priced)
	o.Parts = []string{"next", "cache"}
	warm := fmt.Sprintf(`"prompt_cache": {"warm": true, "ttl": "5m", "requests": 1, "expires_at": %d}`, noon.Unix()+300)
	payload := func(model string, tokens int, more string) string {
		return fmt.Sprintf(`{"session_id": "a", "cost": {"total_cost_usd": 1}, "model": {"id": %q},
			"context_window": {"total_input_tokens": 9999999, "current_usage": {"cache_read_input_tokens": %d}}, %s}`, model, tokens, more)
	}
	expect(t, o, payload("opus", 20_000, warm), "next $0.004 · warm until 12:05, then $0.10")
	expect(t, o, payload("opus", 300_000, warm), "next $0.12 · warm until 12:05, then $3.00")
	expect(t, o, payload("opus", 20_000, `"fast_mode": true, `+warm), "next $0.02 · warm until 12:05, then $0.50")
	expect(t, o, payload("opus", 0, warm), "warm until 12:05")
	// After /model the cache is cold until the new model has answered.
	expect(t, o, payload("sonnet", 20_000, warm), "next $0.05 · cache cold")
	expect(t, o, payload("sonnet", 20_000, strings.Replace(warm, `"requests": 1`, `"requests": 2`, 1)), "next $0.002 · warm until 12:05, then $0.05")
	expect(t, o, payload("mystery", 20_000, warm), "warm until 12:05")
	expect(t, o, payload("opus", 20_000, `"prompt_cache": {"warm": true, "ttl": "1h", "expires_at": 1}`), "next $0.16 · cache cold")
	expect(t, o, payload("opus", 20_000, `"prompt_cache": {"caching_observed": false}`), "next $0.08 · no cache")
	expect(t, o, payload("opus", 20_000, `"prompt_cache": null`), "next $0.004-$0.10")
}

func TestItPrintsWhatItCan(t *testing.T) {
	o := statusline.Options{Archive: filepath.Join(t.TempDir(), "none"), Now: noon}
	const noArchive = "! no archive: run cclake snapshot"
	for _, input := range []string{"", "not JSON", "[1]", "null", `{"cost": {"total_cost_usd": "1"}}`, `{"cost": {"total_cost_usd": -1}}`} {
		expect(t, o, input, noArchive)
	}
	expect(t, o, "\ufeff"+`{"session_id": "a", "model": 1, "cost": {"total_cost_usd": 1}}`, "$1.00 session · $1.00 today · "+noArchive)
	expect(t, o, `{"model": {"id": "a\n\u001b[2J"}}`, "a ␛[2J · "+noArchive)
	if _, err := os.Stat(o.Archive); err == nil {
		t.Error("it made the archive's folder")
	}
	o.Parts = []string{"limits"}
	expect(t, o, `{"rate_limits": {"five_hour": {"used_percentage": 100, "resets_at": 1}}}`, "cclake")
	o.Parts = []string{"Today", "sesion"}
	expect(t, o, `{"cost": {"total_cost_usd": 1}}`, `$1.00 today · ! config.toml: statusline has no part "sesion": see cclake statusline --help`)
	expect(t, statusline.Options{Problem: errors.New("bad"), IsStyled: true}, "", "\x1b[33m! bad\x1b[0m")
}

func TestAlerts(t *testing.T) {
	const day = 24 * time.Hour
	project := t.TempDir()
	check(t, os.Mkdir(filepath.Join(project, ".claude"), 0o700))
	check(t, os.WriteFile(filepath.Join(project, ".claude", "settings.json"), []byte(`{"cleanupPeriodDays": 4}`), 0o600))
	inHastyProject := fmt.Sprintf(`{"workspace": {"project_dir": %q}}`, project)
	const change = "Start-up 20,000 → 26,000 tokens"
	for _, c := range []struct {
		summary     store.Summary
		input, want string
	}{
		{store.Summary{SnapshotAt: noon.Add(-22 * day), MirroredAt: noon.Add(-13 * day)}, "", "cclake"},
		{store.Summary{SnapshotAt: noon.Add(-24 * day)}, "", "! archive at risk after 24 days: run cclake snapshot"},
		{store.Summary{SnapshotAt: noon.Add(-3 * day)}, inHastyProject, "! archive at risk after 3 days: run cclake snapshot"},
		{store.Summary{SkippedSegments: 1}, "", "! archive at risk: see cclake status"},
		{store.Summary{SkippedFiles: 1}, "", "! archive at risk: see cclake status"},
		{store.Summary{MirroredAt: noon.Add(-15 * day)}, "", "! archive at risk: see cclake status"},
		{store.Summary{Regression: store.Regression{LastDay: noon.Unix(), Change: change}}, "", "! " + change + ": see cclake changes"},
		{store.Summary{Regression: store.Regression{LastDay: noon.Add(-9 * day).Unix(), Change: change}}, "", "cclake"},
	} {
		o := options(t, c.summary)
		o.Parts = []string{"alerts"}
		expect(t, o, c.input, c.want)
	}
}
