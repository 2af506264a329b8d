package main

import (
	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/cli"

	"github.com/cclake/cclake/notebooks"
)

func init() { register(groupReports, newReportCommand) }

func newReportCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write all the studies as one HTML page",
		Long: `Write the built-in studies as one HTML page: what the work cost, why, and what to
change. The page loads nothing from the network. It holds no conversation text,
but it does name projects, agent types, and instruction files and their headings.`,
		Example: `  cclake report
  cclake report --since 30d --project shop --output shop.html`,
	}
	output := cli.AddPageFlags(cmd, "cclake-report.html")
	selection := a.AddFilterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var all []*notebooks.Notebook
		for _, name := range notebooks.Names {
			notebook, err := notebooks.Parse(name+".md", notebooks.Builtin(name))
			if err != nil {
				return err
			}
			all = append(all, notebook)
		}
		return a.Publish(cmd.Context(), "What the work with Claude Code cost", all, selection, output)
	}
	return cmd
}
