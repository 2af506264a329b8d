package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/schema/catalog"
)

func init() { register(groupExplore, newSchemaCommand) }

func newSchemaCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [VIEW]",
		Short: "Describe the views and macros that SQL can use",
		Long:  "List the public views and macros, or give the type and meaning of each column of one.",
		Example: `  cclake schema
  cclake schema requests`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return definitionNames(catalog.Definitions()), cobra.ShellCompDirectiveNoFileComp
		},
	}
	output := addOutputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return a.describe(cmd.Context(), args[0], output)
		}
		table := &catalog.Table{Columns: []catalog.Column{{Name: "name"}, {Name: "meaning"}}}
		for _, d := range catalog.Definitions() {
			meaning := d.Description
			if first, _, hasMore := strings.Cut(meaning, ". "); hasMore && output.isTable() && !output.isWide {
				meaning = first + "."
			}
			table.Rows = append(table.Rows, []any{d.Usage, meaning})
		}
		return a.printTable(table, output)
	}
	return cmd
}

func definitionNames(definitions []catalog.Definition) (names []string) {
	for _, d := range definitions {
		names = append(names, d.Name)
	}
	return names
}

func (a *app) describe(ctx context.Context, name string, output *outputFlags) error {
	definitions := catalog.Definitions()
	names := definitionNames(definitions)
	i := slices.Index(names, strings.TrimSuffix(strings.ToLower(name), "()"))
	if i < 0 {
		if i, ok := nearest(name, names); ok {
			return usageErrorf("unknown view %q: did you mean %s?", name, names[i])
		}
		return usageErrorf("unknown view %q: `cclake schema` lists them", name)
	}
	db, err := a.openCatalog(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	columns, err := db.Columns(ctx, definitions[i])
	if l, _ := a.lake(); err != nil && l.Stamp().IsOfAnotherRelease() {
		return errOtherRelease
	} else if err != nil {
		return err
	}
	if output.isTable() {
		lines := render.Wrap(definitions[i].Description, a.width())
		_, _ = fmt.Fprintf(a.stdout, "%s\n%s\n\n", a.bold(definitions[i].Usage), strings.Join(lines, "\n"))
	}
	table := &catalog.Table{Columns: []catalog.Column{{Name: "column"}, {Name: "type"}, {Name: "meaning"}}}
	for _, c := range columns {
		table.Rows = append(table.Rows, []any{c.Name, c.Type, orNull(c.Meaning)})
	}
	return a.printTable(table, output)
}
