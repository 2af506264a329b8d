package queries_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema/schematest"
)

// A playedHistory is some work and the rules under which its transcripts were written.
type playedHistory struct {
	project string
	work    [][]simStep
	rules   simRules
}

func (p playedHistory) costUnder(change func(*simRules)) map[string]float64 {
	play := simPlay{simRules: p.rules}
	change(&play.simRules)
	return play.play(p.work)
}

const (
	shortTTL, longTTL        = 5 * time.Minute, time.Hour
	smallWindow, largeWindow = 160_000, 1_000_000
)

// TestEstimates logs the figures of docs/internals/estimates.md when run with -v.
func TestEstimates(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	var histories []playedHistory
	for seed := range uint64(24) {
		p := playedHistory{fmt.Sprintf("seed%02d", seed), simWork(seed), simRules{mainTTL: longTTL, subagentTTL: shortTTL, compactsAt: largeWindow}}
		if seed%2 == 1 {
			p.rules.mainTTL, p.rules.subagentTTL = shortTTL, longTTL
		}
		if seed%4 >= 2 {
			p.rules.compactsAt = smallWindow
		}
		(&simPlay{simRules: p.rules, history: h, project: p.project}).play(p.work)
		histories = append(histories, p)
	}
	db := schematest.Open(t, h)
	t.Run("cache-ttl", func(t *testing.T) { checkReplays(t, db, histories) })
	t.Run("delegations", func(t *testing.T) { checkInlining(t, db, histories) })
}

func checkReplays(t *testing.T, db *duck.DB, histories []playedHistory) {
	errs := map[string][]float64{}
	for _, p := range histories {
		truth := map[string]map[string]float64{
			"5m": p.costUnder(func(r *simRules) { r.mainTTL, r.subagentTTL = shortTTL, shortTTL }),
			"1h": p.costUnder(func(r *simRules) { r.mainTTL, r.subagentTTL = longTTL, longTTL }),
		}
		for _, r := range ask(t, db, "cache-ttl --project "+p.project, "side, ttl, cost_5m_usd, cost_1h_usd, best_ttl") {
			side, used := r[0].(string), r[1].(string)
			for ttl, estimate := range map[string]float64{"5m": r[2].(float64), "1h": r[3].(float64)} {
				err := estimate/truth[ttl][side] - 1
				if ttl != used {
					name := fmt.Sprintf("%s from %s to %s", side, used, ttl)
					errs[name] = append(errs[name], err)
				} else if math.Abs(err) > 1e-9 {
					t.Errorf("%s, %s: the lifetime in use is off by %g", p.project, side, err)
				}
			}
			ratio := truth["1h"][side] / truth["5m"][side]
			if (r[4] == "1h") != (ratio < 1) {
				t.Logf("%s, %s: chose %s, but 1h really costs %.3f times 5m", p.project, side, r[4], ratio)
				if math.Abs(ratio-1) > 0.05 {
					t.Fail()
				}
			}
		}
	}
	for name, e := range errs {
		t.Logf("%s: %d histories, mean error %+.1f%%, worst %.1f%%", name, len(e), 100*floats.Sum(e)/float64(len(e)), 100*sizeQuantile(e, 1))
		if sizeQuantile(e, 0.5) > 0.03 || sizeQuantile(e, 1) > 0.1 {
			t.Errorf("%s: errors %.3f", name, e)
		}
	}
}

func checkInlining(t *testing.T, db *duck.DB, histories []playedHistory) {
	byProject := map[any]playedHistory{}
	for _, p := range histories {
		byProject["/"+p.project] = p
	}
	runs := ask(t, db, "delegations", "project, agent_id, inline_usd, saving_usd, verdict")
	for _, c := range []struct {
		name                    string
		window                  int
		isLean                  bool
		medianError, agreeShare float64
	}{
		{"same steps, large window", largeWindow, false, 0.02, 0.95},
		{"same steps, small window", smallWindow, false, 0.2, 0.75},
		{"no brief or report, large window", largeWindow, true, 0.3, 0.8},
	} {
		var errs, estimated, actual []float64
		agreed, verdicts, wrong := 0.0, 0.0, 0.0
		for _, r := range runs {
			p, inline, saving := byProject[r[0]], r[2].(float64), r[3].(float64)
			if p.rules.compactsAt != c.window {
				continue
			}
			before := p.costUnder(func(*simRules) {})
			after := p.costUnder(func(rules *simRules) { rules.inlined, rules.isLean = r[1].(string), c.isLean })
			realSaving := floats.Sum(slices.Collect(maps.Values(after))) - floats.Sum(slices.Collect(maps.Values(before)))
			errs, estimated, actual = append(errs, (saving-realSaving)/inline), append(estimated, inline), append(actual, inline-saving+realSaving)
			if (saving > 0) == (realSaving > 0) {
				agreed++
			}
			if r[4] != "too close" {
				verdicts++
				if (r[4] == "paid") != (realSaving > 0) {
					wrong++
				}
			}
		}
		t.Logf("%s: a verdict on %.0f%%, wrong in %.1f%% of those", c.name, 100*verdicts/float64(len(errs)), 100*wrong/verdicts)
		if wrong > 0.1*verdicts {
			t.Errorf("%s: want nine verdicts in ten right", c.name)
		}
		agreed /= float64(len(errs))
		t.Logf("%s: %d runs, median error %.1f%%, 90th percentile %.1f%%, sum off by %+.1f%%, right side in %.0f%%",
			c.name, len(errs), 100*sizeQuantile(errs, 0.5), 100*sizeQuantile(errs, 0.9), 100*(floats.Sum(estimated)/floats.Sum(actual)-1), 100*agreed)
		if sizeQuantile(errs, 0.5) > c.medianError || agreed < c.agreeShare {
			t.Errorf("%s: want a median error under %g, and the right side in %g", c.name, c.medianError, c.agreeShare)
		}
	}
}

// sizeQuantile is a quantile of the absolute values.
func sizeQuantile(values []float64, q float64) float64 {
	sizes := make([]float64, len(values))
	for i, v := range values {
		sizes[i] = math.Abs(v)
	}
	slices.Sort(sizes)
	return sizes[int(q*float64(len(sizes)-1))]
}
