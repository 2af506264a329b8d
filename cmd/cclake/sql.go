package main

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/etl/typed"
	"github.com/cclake/cclake/schema"
	"github.com/cclake/cclake/schema/catalog"
)

func init() { register(groupExplore, newSQLCommand) }

func newSQLCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sql [SQL]",
		Short: "Run your own SQL on the archive",
		Long: `Run DuckDB SQL from the argument, a file or standard input, and print the rows
of each query in it. With no SQL on a terminal, start the duckdb shell.

The SQL may read any local file, and may not write one. ` + "`cclake schema`" + ` describes
the views. The filters apply to macros such as selected_requests(), and to no view.`,
		Example: `  cclake sql "select model, sum(cost_usd) as cost_usd from requests group by all"
  cclake sql --since 7d "select count(*) from selected_requests()"
  cclake sql -f question.sql --format csv > answer.csv`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usageErrorf(`the SQL must be one argument: put it in quotes, as in cclake sql "select 1"`)
			}
			return nil
		},
	}
	file := cmd.Flags().StringP("file", "f", "", "read the SQL from this `file`")
	selection := a.addFilterFlags(cmd)
	output := addOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && *file == "" && isTerminal(a.stdin) {
			return a.startShell(cmd.Context(), selection)
		}
		script, err := a.readScript(cmd.Context(), args, *file)
		if err != nil {
			return err
		}
		r, err := selection.open(cmd.Context())
		if err != nil {
			return err
		}
		defer r.close()
		a.notices(r.archiveWarnings()...)
		if selection.arguments.HasFilters() && !schema.ReadsVariables(script) {
			a.notice("The filters reach only macros such as selected_requests(), and this SQL calls none of them: a view such as requests holds everything.")
		}
		return r.db.RunScript(cmd.Context(), script, func(rows *catalog.Rows) error {
			count, err := a.print(rows, output, render.Options{IsVerbatim: true})
			if err == nil && count == 0 {
				a.notice("No rows.")
			}
			return err
		})
	}
	return cmd
}

func (a *app) readScript(ctx context.Context, args []string, file string) (string, error) {
	switch {
	case len(args) > 0 && file != "":
		return "", usageErrorf("give the SQL as an argument or with --file, not both")
	case len(args) > 0 && args[0] != "-":
		return args[0], nil
	case file != "" && file != "-":
		data, err := os.ReadFile(file)
		return typed.Text(data), err
	}
	data, err := unlessCancelled(ctx, func() ([]byte, error) { return io.ReadAll(a.stdin) })
	return typed.Text(data), err
}
