package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
)

func init() { register(groupExplore, newSchemaCommand) }

func newSchemaCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [VIEW]",
		Short: "Describe the views and macros that SQL can use",
		Long:  "List the public views and macros, or give the type and meaning of each column of one.",
		Example: `  cclake schema
  cclake schema requests`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return catalog.DefinitionNames(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	output := cli.AddOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return describe(cmd.Context(), a, args[0], output)
		}
		t := &table.Table{Columns: []table.Column{{Name: "name"}, {Name: "meaning"}}}
		for _, d := range catalog.Definitions() {
			meaning := d.Description
			if output.IsTable() && !output.IsWide {
				meaning = d.Summary()
			}
			t.Rows = append(t.Rows, []any{d.Usage, meaning})
		}
		return a.PrintTable(t, output)
	}
	return cmd
}

func describe(ctx context.Context, a *cli.App, name string, output *cli.Output) error {
	definition, ok := catalog.FindDefinition(name)
	if !ok {
		names := catalog.DefinitionNames()
		if i, ok := cli.Nearest(name, names); ok {
			return cli.UsageErrorf("unknown view %q: did you mean %s?", name, names[i])
		}
		return cli.UsageErrorf("unknown view %q: `cclake schema` lists them", name)
	}
	l, err := a.PricedLake()
	if err != nil {
		return err
	}
	reader := &ask.Reader{Lake: l}
	defer reader.Close()
	columns, err := reader.Columns(ctx, definition)
	if err != nil {
		return err
	}
	if output.IsTable() {
		lines := render.Wrap(definition.Description, a.Width())
		_, _ = fmt.Fprintf(a.Stdout, "%s\n%s\n\n", a.Bold(definition.Usage), strings.Join(lines, "\n"))
	}
	t := &table.Table{Columns: []table.Column{{Name: "column"}, {Name: "type"}, {Name: "meaning"}}}
	for _, c := range columns {
		t.Rows = append(t.Rows, []any{c.Name, c.Type, table.OrNull(c.Meaning)})
	}
	return a.PrintTable(t, output)
}
