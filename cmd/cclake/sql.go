package main

import (
	"context"
	"io"
	"os"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
)

func init() { register(groupExplore, newSQLCommand) }

func newSQLCommand(a *cli.App) *cobra.Command {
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
				return cli.UsageErrorf(`the SQL must be one argument: put it in quotes, as in cclake sql "select 1"`)
			}
			return nil
		},
	}
	file := cmd.Flags().StringP("file", "f", "", "read the SQL from this `file`")
	selection := a.AddFilterFlags(cmd)
	output := cli.AddOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && *file == "" && cli.IsTerminal(a.Stdin) {
			return a.StartShell(cmd.Context(), selection)
		}
		script, err := readScript(cmd.Context(), a, args, *file)
		if err != nil {
			return err
		}
		reader, request, err := selection.Open(cmd.Context())
		if err != nil {
			return err
		}
		defer reader.Close()
		a.Notices(notice.Warnings(reader.Archive())...)
		if len(request.Arguments) > 0 && !catalog.ReadsVariables(script) {
			a.Notice("The filters reach only macros such as selected_requests(), and this SQL calls none of them: a view such as requests holds everything.")
		}
		return reader.Script(cmd.Context(), request, script, func(rows table.Rows) error {
			printed, err := a.Print(rows, output, render.Options{IsVerbatim: true})
			if err == nil && printed.Rows == 0 {
				a.Notice("No rows.")
			}
			return err
		})
	}
	return cmd
}

func readScript(ctx context.Context, a *cli.App, args []string, file string) (string, error) {
	switch {
	case len(args) > 0 && file != "":
		return "", cli.UsageErrorf("give the SQL as an argument or with --file, not both")
	case len(args) > 0 && args[0] != "-":
		return args[0], nil
	case file != "" && file != "-":
		data, err := os.ReadFile(file)
		return userinput.Text(data), err
	}
	data, err := cli.UnlessCancelled(ctx, func() ([]byte, error) { return io.ReadAll(a.Stdin) })
	return userinput.Text(data), err
}
