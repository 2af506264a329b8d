package main

import (
	"context"

	"github.com/cclake/cclake/schema/catalog"
)

// A reading is the archive, open for a report, with the selection in force.
type reading struct {
	app     *app
	db      *catalog.DB
	session catalog.Session
}

// open checks the flags and opens the catalog. The caller closes the reading.
func (s *selectionFlags) open(ctx context.Context) (*reading, error) {
	session, err := s.session()
	if err != nil {
		return nil, err
	}
	r := &reading{app: s.app, session: session}
	if r.db, err = s.app.openCatalog(ctx); err != nil {
		return nil, err
	}
	if err := r.db.Use(ctx, session); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// close has no error to give, since nothing was written.
func (r *reading) close() { _ = r.db.Close() }

func (a *app) openCatalog(ctx context.Context) (*catalog.DB, error) {
	l, err := a.lake()
	if err != nil {
		return nil, err
	}
	return l.Open(ctx)
}
