package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl"
)

// lake returns the archive of the settings, which need not exist yet.
func (a *app) lake() (*lake.Lake, error) {
	l, err := a.unpricedLake()
	if err != nil {
		return nil, err
	}
	// A mistake in prices.csv must not keep a snapshot from archiving.
	if l.Prices, err = a.prices(); err != nil && !a.hasSkipped {
		a.notice("cclake: skipped: %v", err)
		a.hasSkipped = true
	}
	return l, nil
}

// unpricedLake is lake without the user's own prices.
func (a *app) unpricedLake() (*lake.Lake, error) {
	settings, err := a.settings()
	if err != nil {
		return nil, err
	}
	l := lake.At(settings.Archive)
	l.Waiting = func() { a.notice("Waiting for another cclake to finish with the archive.") }
	return l, nil
}

// existingLake is for the commands that have nothing to do without an archive.
func (a *app) existingLake() (*lake.Lake, error) {
	l, err := a.lake()
	if err != nil {
		return nil, err
	}
	return l, requireArchive(l)
}

func requireArchive(l *lake.Lake) error {
	if !l.Archive.Exists() {
		return fmt.Errorf("there is no archive in %s: run cclake snapshot, or name another with --archive", l.Archive.Dir)
	}
	return nil
}

// textReader opens the archive for a command that reads transcripts.
func (a *app) textReader(ctx context.Context) (*lake.Lake, *etl.Reader, error) {
	l, err := a.existingLake()
	if err != nil {
		return nil, nil, err
	}
	reader, err := etl.OpenReader(ctx, l.Archive)
	return l, reader, err
}

// skipped names what a command had to pass over, and gives its exit status.
func (a *app) skipped(lists ...[]error) error {
	problems := slices.Concat(lists...)
	for _, problem := range problems {
		a.notice("cclake: skipped: %v", problem)
	}
	if len(problems) > 0 {
		return errSkipped
	}
	return nil
}

func (a *app) noticeStrays(names []string) {
	for _, name := range names {
		a.notice("Passed over raw/%s: it looks like a conflict copy or an unfinished transfer.", name)
	}
}
