package main

import (
	"fmt"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
)

func init() { register(groupReports, newQueryCommand) }

func newQueryCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query",
		Short: "Run a saved query, or list them",
		Long: "Run a saved query, or list them. Each has its own --help, and --show-sql prints it\n" +
			"ready to paste into DuckDB. Your own go in " + config.QueriesDir() + ".",
		Example: `  cclake query
  cclake query agent-costs --since 30d
  cclake query cache-writes --help`,
	}
	output := cli.AddOutputFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		if output.IsTable() {
			return listQueries(a)
		}
		t := &table.Table{Columns: []table.Column{{Name: "name"}, {Name: "topic"}, {Name: "question"}}}
		for _, query := range a.Library().All() {
			t.Rows = append(t.Rows, []any{query.Name, table.OrNull(query.Topic), query.Question})
		}
		return a.PrintTable(t, output)
	}
	for _, query := range a.Library().All() {
		cmd.AddCommand(cli.NewSavedQueryCommand(a, query, "cclake query "+query.Name))
	}
	return cmd
}

func listQueries(a *cli.App) error {
	nameWidth := 0
	for name := range a.Library() {
		nameWidth = max(nameWidth, len(name))
	}
	var list strings.Builder
	for _, topic := range a.Library().Topics() {
		list.WriteString(a.Bold(render.Line(topic.Title)) + "\n")
		for _, query := range topic.Queries {
			name, question := query.Name, query.Question
			if query.Err != nil {
				question = "Cannot be run: " + query.Err.Error()
			}
			for _, line := range render.Wrap(render.Line(question), max(20, a.Width()-nameWidth-4)) {
				fmt.Fprintf(&list, "  %-*s  %s\n", nameWidth, render.Line(name), line)
				name = ""
			}
		}
		list.WriteString("\n")
	}
	list.WriteString("Run one with `cclake NAME`. Add --help to learn how to read it.\n")
	_, err := fmt.Fprint(a.Stdout, list.String())
	return err
}
