package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/config"
	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/schema/catalog"
)

func init() {
	for _, name := range []string{"daily", "weekly", "monthly", "sessions", "blocks", "models", "projects", "branches"} {
		register(groupReports, func(a *app) *cobra.Command {
			cmd := newSavedQueryCommand(a, a.library()[name], "cclake "+name)
			cmd.Aliases = ccusageCommands[name]
			return cmd
		})
	}
	register(groupReports, newQueryCommand)
}

func newQueryCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query",
		Short: "Run a saved query, or list them",
		Long: "Run a saved query, or list them. Each has its own --help, and --show-sql prints it\n" +
			"ready to paste into DuckDB. Your own go in " + config.QueriesDir() + ".",
		Example: `  cclake query
  cclake query agent-costs --since 30d
  cclake query cache-writes --help`,
	}
	output := addOutputFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		if output.isTable() {
			return a.listQueries()
		}
		table := &catalog.Table{Columns: []catalog.Column{{Name: "name"}, {Name: "topic"}, {Name: "question"}}}
		for _, query := range a.library().All() {
			table.Rows = append(table.Rows, []any{query.Name, orNull(query.Topic), query.Question})
		}
		return a.printTable(table, output)
	}
	for _, query := range a.library().All() {
		cmd.AddCommand(newSavedQueryCommand(a, query, "cclake query "+query.Name))
	}
	return cmd
}

func (a *app) listQueries() error {
	nameWidth := 0
	for name := range a.library() {
		nameWidth = max(nameWidth, len(name))
	}
	var list strings.Builder
	for _, topic := range a.library().Topics() {
		list.WriteString(a.bold(render.Line(topic.Title)) + "\n")
		for _, query := range topic.Queries {
			name, question := query.Name, query.Question
			if query.Err != nil {
				question = "Cannot be run: " + query.Err.Error()
			}
			for _, line := range render.Wrap(render.Line(question), max(20, a.width()-nameWidth-4)) {
				fmt.Fprintf(&list, "  %-*s  %s\n", nameWidth, render.Line(name), line)
				name = ""
			}
		}
		list.WriteString("\n")
	}
	list.WriteString("Run one with `cclake query NAME`. Add --help to learn how to read it.\n")
	_, err := fmt.Fprint(a.stdout, list.String())
	return err
}
