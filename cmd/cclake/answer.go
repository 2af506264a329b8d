package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// A question is a saved query, and a database that has its session in use.
type question struct {
	queries.Call
	db           *catalog.DB
	awaitCaveats func() (catalog.CostCaveats, error)
	// subject is what an empty answer says was searched. Without one it says nothing.
	subject string
}

// answer prints a query's rows, and what qualifies them.
func (a *app) answer(ctx context.Context, q question, selection *selectionFlags, output *outputFlags) error {
	rows, err := q.db.Query(ctx, q.Query.SQL)
	caveats, caveatsErr := q.awaitCaveats()
	if err != nil {
		return queryError(q.Query, err)
	}
	defer rows.Close()
	if caveatsErr != nil {
		return queryError(q.Query, caveatsErr)
	}
	shown, qualify := render.Rows(rows), costNotices
	if q.IsNarrowed() {
		seen := &coverage{Rows: rows}
		shown, qualify = seen, seen.notices
	}
	count, err := a.print(shown, output, render.Options{Layout: q.Query.Layout, IsFloor: caveats.UnpricedRequests > 0 && !q.IsNarrowed()})
	switch {
	case err != nil:
		return queryError(q.Query, err)
	case count == 0 && q.subject != "":
		a.notices(prose.Sentence(cmp.Or(q.Query.Empty, "nothing in "+q.subject+" matches")))
		if narrowing := selection.arguments.Narrowing(); len(narrowing) > 0 { // a slip in one of them looks like an empty period
			a.notice("That is with %s.", prose.Command(narrowing...))
		}
	case count > 0 && slices.ContainsFunc(rows.Columns(), isOfCost):
		a.notices(qualify(caveats)...)
	}
	return nil
}

func isOfCost(column catalog.Column) bool {
	return render.UnitOf(column.Name) == render.Dollars || strings.Contains(column.Name, "cost")
}

// queryError makes a query's own refusal a usage error, and says which query
// any other SQL error is in.
func queryError(query *queries.Query, err error) error {
	sqlErr, ok := errors.AsType[*catalog.Error](err)
	if !ok {
		return err
	}
	if reason, ok := sqlErr.Refusal(); ok {
		return usageErrorf("%s: %s", query.Name, reason)
	}
	return fmt.Errorf("%s: %w", cmp.Or(query.Path, query.Name), err)
}
