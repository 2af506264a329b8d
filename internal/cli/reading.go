package cli

import (
	"context"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/lake"
)

// Open checks the flags, takes a snapshot if asked to, and returns a reader, which the caller closes.
func (s *Selection) Open(ctx context.Context) (*ask.Reader, ask.Request, error) {
	return s.openLake(ctx, func() (*lake.Lake, error) {
		l, err := s.app.PricedLake()
		if err == nil && s.app.Flags.Archive != "" { // a slip in it must not pass for an empty history
			err = l.Require()
		}
		return l, err
	})
}

// OpenText is Open for a command that reads transcripts. It needs an archive,
// and a faulty prices.csv does not stop it: see HasFaultyPrices.
func (s *Selection) OpenText(ctx context.Context) (*ask.Reader, ask.Request, error) {
	return s.openLake(ctx, func() (*lake.Lake, error) {
		l, err := s.app.AnyLake()
		if err != nil {
			return nil, err
		}
		return l, l.Require()
	})
}

// HasFaultyPrices says so, if it is why a conversation comes without its costs.
func (a *App) HasFaultyPrices() bool {
	l, err := a.AnyLake()
	if err != nil || l.PricesProblem == nil {
		return false
	}
	a.Notice("Costs are left out: %v", l.PricesProblem)
	return true
}

// openExports is Open for a team query, which needs no archive and no prices.
func (s *Selection) openExports(ctx context.Context) (*ask.Reader, ask.Request, error) {
	return s.openLake(ctx, s.app.AnyLake)
}

func (s *Selection) openLake(ctx context.Context, find func() (*lake.Lake, error)) (*ask.Reader, ask.Request, error) {
	request, _, err := s.request()
	if err != nil {
		return nil, request, err
	}
	if err := s.Refresh(ctx); err != nil {
		return nil, request, err
	}
	l, err := find()
	return &ask.Reader{Lake: l, Library: s.app.Library()}, request, err
}

// Refresh obeys --fresh. A skipped file changes the exit status, and stops no report.
func (s *Selection) Refresh(ctx context.Context) error {
	if !s.isFresh {
		return nil
	}
	return s.app.FreshSnapshot(ctx)
}

// PricedLake fails on a faulty prices.csv: no cost is better than a wrong one.
func (a *App) PricedLake() (*lake.Lake, error) {
	l, err := a.AnyLake()
	if err != nil {
		return nil, err
	}
	return l, l.PricesProblem
}
