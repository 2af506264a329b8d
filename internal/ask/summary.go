package ask

import (
	"context"
	"maps"

	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// Summary is a period at a glance. Each part holds the first rows of a saved query, whose
// columns its fields are named after. A dollar figure is nil where nothing has a price.
type Summary struct {
	// Totals is nil if the period has no requests.
	Totals       *Totals           `json:"period"`
	Projects     []ProjectCost     `json:"projects"`
	Sessions     []SessionCost     `json:"sessions"`
	PullRequests []PullRequestCost `json:"pull_requests"`
	Causes       []CauseCost       `json:"causes"`
	Changes      []Change          `json:"changes"`
	Savings      []Saving          `json:"savings"`
	Caveats      Caveats           `json:"-"`
}

// Summary answers a request for the query period, with the other parts for the same days.
func (r *Reader) Summary(ctx context.Context, request Request) (*Summary, error) {
	request.Query = "period"
	call, err := request.Bind(queries.Builtin())
	if err == nil {
		call, err = r.resolveCall(ctx, call)
	}
	if err != nil {
		return nil, err
	}
	filters := request.filtersAlone()
	if first := call.Period.First; first != (table.Day{}) {
		filters.Filters["since"] = []string{first.String()}
	}
	top := func(query, count string, sort ...string) Request {
		return filters.For(query, queries.Arguments{"limit": {count}, "sort": sort})
	}
	causes := top("profile", "5")
	causes.Arguments["by"] = []string{"source"}

	s := &Summary{}
	var totals []Totals
	var group errgroup.Group
	group.SetLimit(duck.Threads()) // the slowest come first
	group.Go(func() error { return r.fill(ctx, top("savings", "3"), call.Period, &s.Savings) })
	group.Go(func() error { return r.fill(ctx, top("changes", "3", "monthly_usd"), call.Period, &s.Changes) })
	group.Go(func() error { return r.fill(ctx, top("sessions", "3", "cost_usd"), call.Period, &s.Sessions) })
	group.Go(func() error { return r.fill(ctx, top("pull-requests", "3"), call.Period, &s.PullRequests) })
	group.Go(func() error { return r.fill(ctx, causes, call.Period, &s.Causes) })
	group.Go(func() error { return r.fill(ctx, top("projects", "3"), call.Period, &s.Projects) })
	group.Go(func() error { return r.fill(ctx, request, call.Period, &totals) })
	group.Go(func() (err error) {
		s.Caveats, err = r.Caveats(ctx, filters)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	// The last row of savings is no change of its own.
	if last := len(s.Savings) - 1; last >= 0 && s.Savings[last].Lever == "together" {
		s.Savings = s.Savings[:last]
	}
	if len(totals) > 0 {
		s.Totals = &totals[0]
	} else if s.Caveats.Archive.Exists {
		s.Caveats.Misses, err = r.Misses(ctx, filters)
	}
	return s, err
}

// fill reads the rows of a built-in query, whose columns are known, even if the user has one of that name.
func (r *Reader) fill[T any](ctx context.Context, request Request, period *Period, rows *[]T) error {
	call, err := request.Bind(queries.Builtin())
	if err != nil {
		return err
	}
	call.Period = period
	return r.With(ctx, Request{}, func(db *duck.DB) error {
		t, err := call.Table(ctx, db)
		if err == nil {
			*rows, err = t.Structs[T]()
		}
		return err
	})
}

// Builtin returns the rows of a built-in query as structs, even if the user has one of that name.
func (r *Reader) Builtin[T any](ctx context.Context, request Request) (rows []T, err error) {
	err = r.fill(ctx, request, nil, &rows)
	return rows, err
}

// filtersAlone returns a request for no query, with the filters that r has in force.
func (r Request) filtersAlone() Request {
	filters := queries.Arguments{}
	maps.Copy(filters, r.Filters)
	for _, filter := range queries.Filters() {
		if texts := r.Arguments[filter.Flag]; len(texts) > 0 {
			filters[filter.Flag] = texts
		}
	}
	r.Query, r.Arguments, r.Filters = "", nil, filters
	return r
}
