package main

import (
	"context"
	"errors"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/schema/catalog"
)

// A reading is the archive, open for a report, with the selection in force.
type reading struct {
	app     *app
	lake    *lake.Lake
	db      *catalog.DB
	session catalog.Session
}

// open checks the flags, takes a snapshot if asked to, and opens the catalog.
// The caller closes the reading.
func (s *selectionFlags) open(ctx context.Context) (*reading, error) {
	return s.openLake(ctx, func() (*lake.Lake, error) {
		l, err := s.app.pricedLake()
		if err == nil && s.app.flags.Archive != "" { // a slip in it must not pass for an empty history
			err = requireArchive(l)
		}
		return l, err
	})
}

// openText is open for a command that reads transcripts and no cost. It needs
// an archive, and a faulty prices.csv does not stop it.
func (s *selectionFlags) openText(ctx context.Context) (*reading, error) {
	return s.openLake(ctx, func() (*lake.Lake, error) {
		l, err := s.app.unpricedLake()
		if err != nil {
			return nil, err
		}
		return l, requireArchive(l)
	})
}

func (s *selectionFlags) openLake(ctx context.Context, find func() (*lake.Lake, error)) (r *reading, err error) {
	r = &reading{app: s.app}
	if r.session, err = s.session(); err != nil {
		return nil, err
	}
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	if r.lake, err = find(); err != nil {
		return nil, err
	}
	if r.db, err = r.lake.Open(ctx); err != nil {
		return nil, err
	}
	if err := r.db.Use(ctx, r.session); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// refresh obeys --fresh. A skipped file changes the exit status, and stops no report.
func (s *selectionFlags) refresh(ctx context.Context) error {
	if !s.isFresh {
		return nil
	}
	err := s.app.snapshot(ctx, s.app.passingSnapshotOptions, func(line string) { s.app.notice("%s", line) })
	if errors.Is(err, errSkipped) {
		s.app.hasSkipped = true
		return nil
	}
	return err
}

// close has no error to give, since nothing was written.
func (r *reading) close() { r.db.CloseInBackground() }

// openCatalog opens a connection with the prices in force, and no selection.
func (a *app) openCatalog(ctx context.Context) (*catalog.DB, error) {
	l, err := a.pricedLake()
	if err != nil {
		return nil, err
	}
	return l.Open(ctx)
}

// pricedLake fails on a faulty prices.csv: no cost is better than a wrong one.
func (a *app) pricedLake() (*lake.Lake, error) {
	if _, err := a.prices(); err != nil {
		return nil, err
	}
	return a.lake()
}
