package cli

import (
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/flags"
	"github.com/cclake/cclake/queries"
)

// Selection says which part of the archive to read: the filters, the time
// zone, and whether to take a snapshot first.
type Selection struct {
	app       *App
	Query     string
	arguments queries.Arguments
	isFresh   bool
}

// Everything is the selection of a command without flags.
func (a *App) Everything() *Selection { return &Selection{app: a} }

// AddFilterFlags gives cmd the common filters, --tz and --fresh.
func (a *App) AddFilterFlags(cmd *cobra.Command) *Selection {
	return a.AddSelectionFlags(cmd, flags.Add(cmd.Flags(), &queries.Query{}))
}

// AddSelectionFlags gives cmd --tz and --fresh, beside the arguments that it has.
func (a *App) AddSelectionFlags(cmd *cobra.Command, arguments queries.Arguments) *Selection {
	s := &Selection{app: a, arguments: arguments}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVarP(&a.Flags.TimeZone, "tz", "z", "", "the time `zone` of days and times, such as Asia/Tokyo (default local)")
	cmd.Flags().BoolVar(&s.isFresh, "fresh", false, "take a snapshot first")
	return s
}

// request returns what the flags ask, once it is known to be valid.
func (s *Selection) request() (ask.Request, ask.Call, error) {
	zone, err := s.app.Zone()
	if err != nil {
		return ask.Request{}, ask.Call{}, err
	}
	request := ask.Request{Query: s.Query, Arguments: s.arguments, Zone: zone}
	if settings, _ := s.app.Settings(); settings.PlanUSD > 0 {
		request.Defaults = queries.Arguments{"plan-usd": {strconv.FormatFloat(settings.PlanUSD, 'f', 2, 64)}}
	}
	call, err := request.Bind(s.app.Library())
	return request, call, err
}

// Zone is the time zone of the settings. Nil is the local one.
func (a *App) Zone() (*time.Location, error) {
	settings, err := a.Settings()
	if err != nil {
		return nil, err
	}
	zone, err := queries.LoadZone(settings.TimeZone)
	switch {
	case err == nil:
		return zone, nil
	case a.Flags.TimeZone != "":
		return nil, usageError{err}
	}
	return nil, UsageErrorf("%s: %w", settings.TimeZoneOrigin(), err)
}
