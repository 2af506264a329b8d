package statusline_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/statusline"
	"github.com/cclake/cclake/internal/statusline/store"
)

func snapshot(t *testing.T, l *lake.Lake, h *etltest.History) {
	t.Helper()
	_, err := l.Snapshot(t.Context(), lake.Request{Settings: config.Settings{Sources: []string{h.Dir}, Machine: "desk"}})
	check(t, err)
}

func TestASnapshotWritesTheSummary(t *testing.T) {
	// In this zone it is about noon.
	now := time.Now().UTC()
	now = now.In(time.FixedZone("", (12-now.Hour())*3600))
	h := etltest.NewHistory(t)
	a, b := h.Session("a", etltest.Fields{"cwd": "/swordfish"}), h.Session("b")
	h.At(now.Add(-14 * time.Hour).UTC().Format(time.DateTime))
	a.Prompt("my swordfish")
	a.Reply(etltest.Response{Output: 150_000})
	h.At(now.Add(-time.Hour).UTC().Format(time.DateTime))
	a.Reply(etltest.Response{Output: 50_000})
	b.Subagent("b1", "scout").Reply(etltest.Response{Output: 100_000})

	l := lake.At(t.TempDir())
	o := statusline.Options{Archive: l.Archive.Dir, Parts: []string{"today", "next", "alerts"}, Now: now}
	snapshot(t, l, h)
	expect(t, o, `{}`, "$3.00 today")
	const running = `{"session_id": "a", "cost": {"total_cost_usd": 8}, "model": {"id": "claude-opus-5-5[1m]"}, "fast_mode": %v,
		"context_window": {"total_input_tokens": 100000}, "prompt_cache": {"ttl": "1h"}}`
	expect(t, o, fmt.Sprintf(running, false), "$7.00 today · next $0.80")
	expect(t, o, fmt.Sprintf(running, true), "$7.00 today · next $1.60")

	b.Reply(etltest.Response{Model: "mystery", Output: 1})
	b.Reply(etltest.Response{Usage: etltest.Fields{"inference_geo": "us"}, Output: 50_000})
	snapshot(t, l, h)
	expect(t, o, fmt.Sprintf(running, false), "≥$8.10 today · next $0.88")

	content, err := os.ReadFile(store.SummaryPath(l.Archive))
	check(t, err)
	if strings.Contains(string(content), "swordfish") {
		t.Errorf("the summary has text, which forget would have to erase: %s", content)
	}
}

func TestASnapshotFindsAFreshRegression(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a catalog")
	}
	h := etltest.NewHistory(t)
	for i := range 60 {
		daysAgo, startup := 20-i/3, 20_000
		if daysAgo <= 3 {
			startup = 30_000
		}
		h.At(time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, -daysAgo).Add(12 * time.Hour).Format(time.DateTime))
		session := h.Session(fmt.Sprint("s", i))
		session.Prompt("go")
		session.Reply(etltest.Response{Write5m: startup + 10*(i%3), Output: 100})
	}
	l := lake.At(t.TempDir())
	snapshot(t, l, h)
	got := statusline.Line(nil, statusline.Options{Archive: l.Archive.Dir, Parts: []string{"alerts"}, Now: time.Now()})
	if !regexp.MustCompile(`^! Start-up 20,0\d\d → 30,0\d\d tokens: see cclake changes$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func BenchmarkLine(b *testing.B) {
	summary := priced
	for i := range 100 {
		summary.Sessions = append(summary.Sessions, spent(fmt.Sprintf("%036d", i), 1.2345678, 2.3456789))
	}
	o := options(b, summary)
	for b.Loop() {
		statusline.Line([]byte(whole), o)
	}
}
