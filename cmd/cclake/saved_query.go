package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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
	if query.ReadsExports() {
		offerExportsFlags(cmd)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case query.ReadsExports():
			return a.runOnExports(cmd, query, selection, output, *showsSQL)
		case !*showsSQL:
			return a.runQuery(cmd.Context(), query, selection, output)
		}
		session, err := selection.session()
		if err == nil {
			_, err = fmt.Fprint(a.stdout, queries.Call{Query: query, Session: session}.Script())
		}
		return err
	}
	return cmd
}

var errOtherRelease = errors.New("another release of cclake built the catalog: run `cclake snapshot` to renew it")

func (a *app) runQuery(ctx context.Context, query *queries.Query, selection *selectionFlags, output *outputFlags) error {
	r, err := selection.open(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	q := question{Call: queries.Call{Query: query, Session: r.session}, db: r.db, awaitCaveats: r.db.StartCostCaveats(ctx)}
	if r.lake.Archive.Exists() {
		q.subject = "the archive"
	}
	err = a.answer(ctx, q, selection, output)
	if errors.As(err, new(*catalog.Error)) && r.lake.Stamp().IsOfAnotherRelease() {
		return errOtherRelease
	}
	if err == nil {
		a.notices(r.archiveNotices()...)
	}
	return err
}
