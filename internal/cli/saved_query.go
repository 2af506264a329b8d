package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/flags"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// NewSavedQueryCommand makes a command of a query's header. path is how it is typed.
func NewSavedQueryCommand(a *App, query *queries.Query, path string) *cobra.Command {
	cmd := &cobra.Command{
		Use:               query.Name,
		Short:             query.Question,
		Long:              strings.TrimSpace(query.Question + "\n\n" + query.Help),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	if !a.mayRun(query) {
		return cmd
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

	selection := a.AddSelectionFlags(cmd, flags.Add(cmd.Flags(), query))
	selection.Query = query.Name
	output := AddOutputFlags(cmd)
	showsSQL := cmd.Flags().Bool("show-sql", false, "print the SQL, ready to paste into DuckDB, and do not run it")
	for _, param := range query.Params {
		if len(param.Choices) > 0 {
			CompleteWith(cmd, param.Flag, param.Choices)
		}
	}
	if query.ReadsExports() {
		_ = cmd.Flags().MarkHidden("fresh")
		_ = cmd.MarkFlagDirname(queries.ExportsFlag)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if query.ReadsExports() && selection.isFresh {
			return UsageErrorf("--fresh is for an archive, and %s reads exports", query.Name)
		}
		open := selection.Open
		if query.ReadsExports() {
			open = selection.openExports
		}
		reader, request, err := open(cmd.Context())
		if err != nil {
			return err
		}
		defer reader.Close()
		if *showsSQL {
			return a.showSQL(cmd.Context(), reader, request)
		}
		return a.runQuery(cmd.Context(), reader, request, output)
	}
	if query.Name == "profile" && query.Path == "" {
		a.addPprofFlag(cmd, selection)
	}
	return cmd
}

func (a *App) showSQL(ctx context.Context, reader *ask.Reader, request ask.Request) error {
	script, err := reader.ShowSQL(ctx, request)
	if err == nil {
		_, err = fmt.Fprint(a.Stdout, script)
	}
	return err
}

// runQuery prints a query's rows, and what qualifies them.
func (a *App) runQuery(ctx context.Context, reader *ask.Reader, request ask.Request, output *Output) error {
	query := reader.Library[request.Query]
	var printed render.Summary
	caveats, err := reader.Stream(ctx, request, func(rows table.Rows, caveats ask.Caveats) (err error) {
		printed, err = a.Print(rows, output, render.Options{Layout: query.Layout, IsFloor: caveats.IsFloor()})
		return err
	})
	if err == nil {
		a.Notices(notice.Answer(query, request.Arguments, caveats, printed)...)
	}
	return err
}

// mayRun reports whether the command line names a query. The others are only
// listed, and making their flags would take a quarter of the time to start.
func (a *App) mayRun(query *queries.Query) bool {
	return a.Args == nil || slices.ContainsFunc(a.Args, func(arg string) bool {
		return arg == query.Name || slices.Contains(ccusageCommands[query.Name], arg)
	})
}

// AddQueryCommands lets each saved query run by its bare name, unless a command has it.
// The help page lists the common ones.
func (a *App) AddQueryCommands(root *cobra.Command, group string) {
	for _, query := range a.Library().All() {
		if slices.ContainsFunc(root.Commands(), func(cmd *cobra.Command) bool { return cmd.Name() == query.Name }) {
			continue
		}
		cmd := NewSavedQueryCommand(a, query, "cclake "+query.Name)
		cmd.GroupID, cmd.Hidden, cmd.Aliases = group, !query.IsCommon(), ccusageCommands[query.Name]
		root.AddCommand(cmd)
	}
}
