package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// newSavedQueryCommand makes a command of a query's header. path is how it is typed.
func newSavedQueryCommand(a *app, query *queries.Query, path string) *cobra.Command {
	cmd := &cobra.Command{
		Use:               query.Name,
		Short:             query.Question,
		Long:              strings.TrimSpace(query.Question + "\n\n" + query.Help),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	if query.Err != nil {
		cmd.DisableFlagParsing, cmd.Args = true, cobra.ArbitraryArgs
		cmd.RunE = func(*cobra.Command, []string) error { return query.Err }
		return cmd
	}
	examples := query.Examples
	if len(examples) == 0 {
		examples = []string{"--since 7d"}
	}
	cmd.Example = "  " + path + " " + strings.Join(examples, "\n  "+path+" ")

	selection := a.addSelectionFlags(cmd, query.AddFlags(cmd.Flags()))
	output := addOutputFlags(cmd)
	showsSQL := cmd.Flags().Bool("show-sql", false, "print the SQL, ready to paste into DuckDB, and do not run it")
	for _, param := range query.Params {
		if param.Type == queries.Choice {
			completeWith(cmd, param.Flag, param.Choices)
		}
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !*showsSQL {
			return a.runQuery(cmd.Context(), query, selection, output)
		}
		session, err := selection.session()
		if err == nil {
			_, err = fmt.Fprint(a.stdout, queries.Call{Query: query, Session: session}.Script())
		}
		return err
	}
	if query.ReadsExports() {
		a.readExports(cmd, query, selection, output, showsSQL)
	}
	return cmd
}

func (a *app) runQuery(ctx context.Context, query *queries.Query, selection *selectionFlags, output *outputFlags) error {
	r, err := selection.open(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	if err := r.report(ctx, query, output, selection.arguments.Narrowing()); err != nil {
		return r.queryError(query, err)
	}
	a.notices(r.archiveNotices()...)
	return nil
}

// report prints a query's rows, and what qualifies them.
func (r *reading) report(ctx context.Context, query *queries.Query, output *outputFlags, narrowing []string) error {
	awaitCaveats := r.db.StartCostCaveats(ctx)
	call := queries.Call{Query: query, Session: r.session}
	rows, err := call.Run(ctx, r.db)
	caveats, caveatsErr := awaitCaveats()
	if err != nil {
		return err
	}
	defer rows.Close()
	if caveatsErr != nil {
		return caveatsErr
	}
	shown, qualify := render.Rows(rows), costNotices
	if call.IsNarrowed() {
		seen := &coverage{Rows: rows}
		shown, qualify = seen, seen.notices
	}
	count, err := r.app.print(shown, output, render.Options{Layout: query.Layout, IsFloor: caveats.UnpricedRequests > 0 && !call.IsNarrowed()})
	switch {
	case err != nil:
		return err
	case count == 0 && r.lake.Archive.Exists():
		r.app.notices(sentence(cmp.Or(query.Empty, "nothing in the archive matches")))
		if len(narrowing) > 0 { // a slip in one of them looks like an empty period
			r.app.notice("That is with %s.", strings.Join(narrowing, " "))
		}
	}
	if count > 0 && slices.ContainsFunc(rows.Columns(), isOfCost) {
		r.app.notices(qualify(caveats)...)
	}
	return nil
}

func isOfCost(column catalog.Column) bool {
	return render.UnitOf(column.Name) == render.Dollars || strings.Contains(column.Name, "cost")
}

var errOtherRelease = errors.New("another release of cclake built the catalog: run `cclake snapshot` to renew it")

// queryError makes a query's own refusal a usage error, and says which query
// any other SQL error is in.
func (r *reading) queryError(query *queries.Query, err error) error {
	sqlErr, ok := errors.AsType[*catalog.Error](err)
	if !ok {
		return err
	}
	if reason, ok := sqlErr.Refusal(); ok {
		return usageErrorf("%s: %s", query.Name, reason)
	}
	if r.lake.Stamp().IsOfAnotherRelease() {
		return errOtherRelease
	}
	return fmt.Errorf("%s: %w", cmp.Or(query.Path, query.Name), err)
}
