package ask

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// Answer is the rows of a saved query, and what qualifies them.
type Answer struct {
	Query *queries.Query
	*table.Table
	Caveats Caveats
}

// Ask runs a saved query.
func (r *Reader) Ask(ctx context.Context, request Request) (*Answer, error) {
	answer := &Answer{Query: r.Library[request.Query]}
	var err error
	answer.Caveats, err = r.Stream(ctx, request, func(rows table.Rows, _ Caveats) (err error) {
		answer.Table, err = table.Collect(rows)
		return err
	})
	return answer, err
}

// Table is Ask without the caveats or any text from raw/, for one of several questions under the same filters.
func (r *Reader) Table(ctx context.Context, request Request) (t *table.Table, err error) {
	call, err := r.resolve(ctx, request)
	if err != nil {
		return nil, err
	}
	err = r.run(ctx, call, func(rows table.Rows) (err error) {
		t, err = table.Collect(rows)
		return err
	})
	return t, err
}

// Stream is Ask for rows that need not fit in memory. use gets the caveats that are
// known before the rows are read, and Stream returns them all.
func (r *Reader) Stream(ctx context.Context, request Request, use func(table.Rows, Caveats) error) (caveats Caveats, err error) {
	call, err := r.resolve(ctx, request)
	if err != nil {
		return caveats, err
	}
	// DuckDB plans a query on one core, so another finds the caveats meanwhile.
	costs := sync.OnceValues(func() (CostCaveats, error) { return r.costCaveats(ctx, call) })
	delegations := sync.OnceValues(func() (DelegationCount, error) { return r.delegations(ctx, call) })
	await := func() { _, _ = costs(); _, _ = delegations() }
	go await()
	defer await()

	isEmpty := true
	err = r.run(ctx, call, func(rows table.Rows) (err error) {
		if !request.DefersText {
			if rows, err = r.withOpenings(ctx, rows); err != nil {
				return err
			}
		}
		rows = table.Watch(rows, func([]any) { isEmpty = false })
		caveats = Caveats{Period: call.Period}
		if !call.Query.ReadsExports() {
			caveats.Archive = new(r.Archive())
		}
		if caveats.Delegations, err = delegations(); err != nil {
			return err
		}
		if !slices.ContainsFunc(rows.Columns(), isOfCost) {
			return use(rows, caveats)
		}
		if caveats.Costs, err = costs(); err != nil {
			return err
		}
		if call.isNarrowed() {
			caveats.Narrowed = &Coverage{}
			rows = table.Watch(rows, caveats.Narrowed.watcher(rows.Columns()))
		}
		return use(rows, caveats)
	})
	if err == nil && isEmpty && caveats.Archive != nil && caveats.Archive.Exists {
		caveats.Misses, err = r.misses(ctx, call)
	}
	return caveats, err
}

func (r *Reader) run(ctx context.Context, call Call, use func(table.Rows) error) error {
	return r.again(func() error {
		return r.connect(ctx, call, r.HidesText, func(db *duck.DB) error { return call.run(ctx, db, once(use)) })
	})
}

// once keeps Reader.again from handing use the same rows a second time.
func once(use func(table.Rows) error) func(table.Rows) error {
	return func(rows table.Rows) error {
		hasBegun := false
		err := use(table.Watch(rows, func([]any) { hasBegun = true }))
		if err != nil && hasBegun {
			return errTooLate{err}
		}
		return err
	}
}

func isOfCost(column table.Column) bool {
	return queries.StyleOf(column.Name).Unit == queries.Dollars || strings.Contains(column.Name, "cost")
}
