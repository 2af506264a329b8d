package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// selectionFlags say which part of the archive to read: the filters, the time
// zone, and whether to take a snapshot first.
type selectionFlags struct {
	app       *app
	arguments *queries.Arguments
	isFresh   bool
}

// addFilterFlags gives cmd the common filters, --tz and --fresh.
func (a *app) addFilterFlags(cmd *cobra.Command) *selectionFlags {
	return a.addSelectionFlags(cmd, queries.AddFilters(cmd.Flags()))
}

// addSelectionFlags gives cmd --tz and --fresh, beside the arguments that it has.
func (a *app) addSelectionFlags(cmd *cobra.Command, arguments *queries.Arguments) *selectionFlags {
	s := &selectionFlags{app: a, arguments: arguments}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVarP(&a.flags.TimeZone, "tz", "z", "", "the time `zone` of days and times, such as Asia/Tokyo (default local)")
	cmd.Flags().BoolVar(&s.isFresh, "fresh", false, "take a snapshot first")
	return s
}

// session turns the flags into SQL variables and a time zone.
func (s *selectionFlags) session() (catalog.Session, error) {
	zone, err := s.app.zone()
	if err != nil {
		return catalog.Session{}, err
	}
	session, err := s.arguments.Session(catalog.Session{Zone: zone})
	if err != nil {
		return session, usageError{err}
	}
	return session, nil
}

// zone is the time zone of the settings. Nil is the local one.
func (a *app) zone() (*time.Location, error) {
	settings, err := a.settings()
	if err != nil {
		return nil, err
	}
	zone, err := queries.LoadZone(settings.TimeZone)
	switch {
	case err == nil:
		return zone, nil
	case a.flags.TimeZone != "":
		return nil, usageError{err}
	}
	return nil, usageErrorf("%s: %w", settings.TimeZoneOrigin(), err)
}
