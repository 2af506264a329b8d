// Package demo generates a history of Claude Code transcripts: eight weeks of
// three projects, with known figures planted in it. It serves `cclake demo`,
// the benchmarks, and tests that must recover what was planted.
package demo

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/parallel"
)

// Options choose a history. Equal options give equal bytes.
type Options struct {
	Seed uint64
	// End is any moment of the last day. Its date is taken as a UTC day.
	End time.Time
	// Scale multiplies the number of sessions. Zero means one.
	Scale int
	// SkippedDays are left out at the start.
	SkippedDays int
}

// Day returns the UTC midnight that starts the nth day, counted from zero.
func (o Options) Day(n int) time.Time {
	year, month, day := o.End.Date()
	return time.Date(year, month, day-(Days-1)+n, 0, 0, 0, 0, time.UTC)
}

// Totals are the true bill of a history, and its size.
type Totals struct {
	Sessions, SubagentRuns, Requests int
	OutputTokens, Bytes              int
	CostUSD                          float64
}

func (t *Totals) add(other Totals) {
	t.Sessions += other.Sessions
	t.SubagentRuns += other.SubagentRuns
	t.Requests += other.Requests
	t.OutputTokens += other.OutputTokens
	t.Bytes += other.Bytes
	t.CostUSD += other.CostUSD
}

// Generate writes a history below configDir/projects.
func Generate(ctx context.Context, configDir string, opts Options) (Totals, error) {
	plans := calendar(opts.Seed, cmp.Or(opts.Scale, 1))
	plans = slices.DeleteFunc(plans, func(p plan) bool { return p.day < opts.SkippedDays })
	words := newLexicon(opts.Seed)
	bills := make([]Totals, len(plans))

	err := parallel.Each(ctx, len(plans), func(_ context.Context, i int) error {
		s := newSession(plans[i], words, newDice(opts.Seed, uint64(i)+firstSessionStream))
		s.play(opts.Day(plans[i].day).Add(plans[i].start))
		err := s.save(configDir)
		bills[i] = s.bill
		return err
	})

	var totals Totals
	for _, bill := range bills {
		totals.add(bill)
	}
	return totals, err
}
