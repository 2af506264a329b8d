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
	session, err := s.session()
	if err != nil {
		return nil, err
	}
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	r := &reading{app: s.app, session: session}
	if r.db, err = s.app.openCatalog(ctx); err != nil {
		return nil, err
	}
	if r.lake, err = s.app.lake(); err == nil {
		err = r.db.Use(ctx, session)
	}
	if err != nil {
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
	err := s.app.snapshot(ctx, func(line string) { s.app.notice("%s", line) })
	if errors.Is(err, errSkipped) {
		s.app.hasSkipped = true
		return nil
	}
	return err
}

// close has no error to give, since nothing was written.
func (r *reading) close() { _ = r.db.Close() }

// openCatalog opens a connection with the prices in force, and no selection.
func (a *app) openCatalog(ctx context.Context) (*catalog.DB, error) {
	if _, err := a.prices(); err != nil {
		return nil, err // no cost is better than one at the wrong prices
	}
	l, err := a.lake()
	if err != nil {
		return nil, err
	}
	return l.Open(ctx)
}
