package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/team"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// archiveOnlyFlags ask about what exports do not hold.
var archiveOnlyFlags = []string{"fresh", "machine", "whole-sessions", "with-subagents"}

// offerExportsFlags fits the help and completion of a command to a team query.
func offerExportsFlags(cmd *cobra.Command) {
	for _, name := range archiveOnlyFlags {
		_ = cmd.Flags().MarkHidden(name)
	}
	_ = cmd.MarkFlagDirname(queries.ExportsFlag)
}

// runOnExports runs a team query on --exports, with no archive.
func (a *app) runOnExports(cmd *cobra.Command, query *queries.Query, selection *selectionFlags, output *outputFlags, showsSQL bool) error {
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
	if showsSQL {
		_, err := fmt.Fprint(a.stdout, views+"\n"+call.Script())
		return err
	}
	db, err := catalog.Open("")
	if err != nil {
		return err
	}
	defer db.Close()
	ctx := cmd.Context()
	if err := cmp.Or(db.Exec(ctx, views), db.Use(ctx, session)); err != nil {
		return fmt.Errorf("read the exports in %s: %w", call.ExportsDir(), err)
	}
	caveats, err := team.Unpriced(ctx, db) // before the query, whose rows keep the connection busy
	awaitCaveats := func() (catalog.CostCaveats, error) { return caveats, err }
	return a.answer(ctx, question{Call: call, db: db, awaitCaveats: awaitCaveats, subject: "the exports"}, selection, output)
}
