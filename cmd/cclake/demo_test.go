package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/internal/demo"
	"github.com/cclake/cclake/notebooks/prose"
)

// A demoHome is a scratch home folder in which `cclake demo` has run.
type demoHome struct {
	home, archive, report, printed string
}

func (d demoHome) cclake(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "cclake", args...)
	cmd.Env = []string{"HOME=" + d.home, "USERPROFILE=" + d.home, "TMPDIR=" + d.home, "TZ=UTC"}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("cclake %s: %v: %s", args, err, &stderr)
	}
	return string(out)
}

// rows runs a saved query on the demo's archive.
func (d demoHome) rows(t *testing.T, query string) (rows []map[string]any) {
	t.Helper()
	out := d.cclake(t, append([]string{"--archive", d.archive, "query"}, strings.Fields(query+" --json")...)...)
	if err := json.Unmarshal([]byte(out), &rows); err != nil || len(rows) == 0 {
		t.Fatalf("%s: %v: %s", query, err, out)
	}
	return rows
}

func near(t *testing.T, row map[string]any, column string, want, within float64) {
	t.Helper()
	if got, ok := row[column].(float64); !ok || math.Abs(got-want) > within {
		t.Errorf("%s is %v, want %g ± %g", column, row[column], want, within)
	}
}

func TestDemo(t *testing.T) {
	isSlow(t)
	t.Parallel()
	d := demoHome{home: t.TempDir()}
	d.printed = d.cclake(t, "demo")
	made, err := os.ReadDir(d.home)
	if err != nil || len(made) != 1 || !strings.HasPrefix(made[0].Name(), "cclake-demo-") {
		t.Fatalf("the demo made %v, want only its temporary folder: %v", made, err)
	}
	d.archive, d.report = filepath.Join(d.home, made[0].Name(), "archive"), filepath.Join(d.home, made[0].Name(), "report.html")
	for _, want := range []string{"cclake what-if", d.report, "--archive " + prose.Command(d.archive) + " query"} {
		if !strings.Contains(d.printed, want) {
			t.Errorf("no %q in\n%s", want, d.printed)
		}
	}
	t.Run("planted figures", d.recoversPlantedFigures)
	t.Run("browser", d.rendersInABrowser)
}

func (d demoHome) recoversPlantedFigures(t *testing.T) {
	t.Parallel()
	days := d.rows(t, "daily")
	if len(days) != demo.Days {
		t.Fatalf("got %d days, want %d", len(days), demo.Days)
	}
	trimmedOn := days[demo.TrimDay]["day"].(string)
	routine := " --project " + demo.RoutineProject

	fit := d.rows(t, "instructions-regression --agent-type general-purpose")[0]
	near(t, fit, "slope", demo.TokensPerChar, 0.01)
	near(t, fit, "intercept", demo.GeneralPurposeBaseline, 400)

	log := d.rows(t, "instructions-cost --by section")[0]
	near(t, log, "peak_chars", demo.PeakChars-demo.TrimmedChars, 0)
	if log["section"] != "Change log" {
		t.Errorf("the costliest section is %v", log["section"])
	}

	trim := d.rows(t, "before-after --agent-type main --at "+trimmedOn+routine)[0]
	near(t, trim, "residual_tokens", demo.MCPToolTokens, 1000)
	step := d.rows(t, "context-changes --agent-type main"+routine)[0]
	if changed := step["what_changed"].(string); step["day"] != trimmedOn || !strings.HasPrefix(changed, "CLAUDE.md -10") || !strings.Contains(changed, "tools +22,") {
		t.Errorf("got the step %v, want the trim and the tools on %s", step, trimmedOn)
	}
	upgrade := d.rows(t, "context-changes --agent-type Explore --project shop")[0]
	if upgrade["day"] != days[demo.UpgradeDay]["day"] || !regexp.MustCompile(`^system prompt \+(2,9|3,0)\d\d; client`).MatchString(upgrade["what_changed"].(string)) {
		t.Errorf("got the step %v, want the upgrade", upgrade)
	}

	unused := d.rows(t, "overhead --project shop")[0]
	near(t, unused, "tokens", demo.UnusedServerTokens, 100)
	if unused["name"] != demo.UnusedServer || unused["calls"] != 0.0 {
		t.Errorf("the dearest thing that is never used is %v", unused)
	}
	lock := d.rows(t, "profile --by item --only-source tool_result")[0]
	near(t, lock, "tokens", demo.LockFileTokens, 20)
	if lock["label"] != demo.LockFile {
		t.Errorf("the dearest result is %v", lock)
	}

	if growth := d.rows(t, "context-growth")[0]; growth["trend_low_tokens"].(float64) <= 0 {
		t.Errorf("found no growth: %v", growth)
	}
	delegation := d.rows(t, "delegation-overhead --agent-type general-purpose")[0]
	near(t, delegation, "round_trips", demo.RoundTrips, 1)
	near(t, delegation, "report_tokens", demo.ReportTokens, 300)
	near(t, d.rows(t, "main-vs-subagents")[0], "cost_share", 0.7, 0.08)
}

func TestGeneratedBillIsCountedExactly(t *testing.T) {
	isSlow(t)
	t.Parallel()
	d := demoHome{home: t.TempDir()}
	d.archive = filepath.Join(d.home, "archive")
	bill, err := demo.Generate(t.Context(), filepath.Join(d.home, ".claude"), demo.Options{Seed: 2, End: time.Date(2026, 12, 20, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		t.Fatal(err)
	}
	d.cclake(t, "snapshot", "--archive", d.archive)
	total := d.rows(t, "counting-methods")[0]
	near(t, total, "requests", float64(bill.Requests), 0)
	near(t, total, "output_tokens", float64(bill.OutputTokens), 0)
	near(t, total, "cost_usd", bill.CostUSD, 1e-6)
}
