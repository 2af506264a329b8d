package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/cmd/cclake/internal/team"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// archiveOnlyFlags ask about what exports do not hold.
var archiveOnlyFlags = []string{"fresh", "machine", "whole-sessions", "with-subagents"}

// readExports makes the command of a team query run on --exports, with no archive.
func (a *app) readExports(cmd *cobra.Command, query *queries.Query, selection *selectionFlags, output *outputFlags, showsSQL *bool) {
	for _, name := range archiveOnlyFlags {
		_ = cmd.Flags().MarkHidden(name)
	}
	_ = cmd.MarkFlagDirname(queries.ExportsFlag)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if i := slices.IndexFunc(archiveOnlyFlags, cmd.Flags().Changed); i >= 0 {
			return usageErrorf("--%s is for an archive, and %s reads exports", archiveOnlyFlags[i], query.Name)
		}
		session, err := selection.session()
		if err != nil {
			return err
		}
		call := queries.Call{Query: query, Session: session}
		views, err := team.Views(call.ExportsDir())
		if err != nil {
			return err
		}
		if *showsSQL {
			_, err := fmt.Fprint(a.stdout, views+"\n"+call.Script())
			return err
		}
		if err := a.reportExports(cmd.Context(), views, call, output); err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(query.Path, query.Name), err)
		}
		return nil
	}
}

func (a *app) reportExports(ctx context.Context, views string, call queries.Call, output *outputFlags) error {
	db, err := catalog.Open("")
	if err != nil {
		return err
	}
	defer db.Close()
	if err := db.Exec(ctx, views); err != nil {
		return err
	}
	if err := db.Use(ctx, call.Session); err != nil {
		return err
	}
	caveats, err := team.Unpriced(ctx, db)
	if err != nil {
		return err
	}
	rows, err := call.Run(ctx, db)
	if err != nil {
		return err
	}
	defer rows.Close()
	count, err := a.print(rows, output, render.Options{Layout: call.Query.Layout, IsFloor: caveats.UnpricedRequests > 0})
	if err == nil && count == 0 {
		a.notices(sentence(cmp.Or(call.Query.Empty, "nothing in the exports matches")))
	}
	if err == nil && slices.ContainsFunc(rows.Columns(), isOfCost) {
		a.notices(costNotices(caveats)...)
	}
	return err
}
