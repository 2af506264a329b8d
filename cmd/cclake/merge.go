package main

import (
	"context"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/report"

	"github.com/spf13/cobra"
)

func init() { register(groupTeams, newMergeCommand) }

func newMergeCommand(a *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:   "merge ARCHIVE",
		Short: "Take in another machine's archive",
		Long: `Verify and copy the segments of ARCHIVE that are missing or damaged here. A session
that both hold counts once, and what either has forgotten is forgotten here afterwards.
Its sources, excludes and mirror do not apply here. Merging again adds nothing, and the
order of merges does not matter.

ARCHIVE is only read, and needs nothing but its raw/ folder.`,
		Example: `  cclake merge /mnt/laptop/.local/share/cclake
  cclake query machines`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return cli.UsageErrorf("name one archive to merge: cclake merge ARCHIVE")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return runMerge(cmd.Context(), a, args[0]) },
	}
}

func runMerge(ctx context.Context, a *cli.App, dir string) error {
	l, err := a.Lake()
	if err != nil {
		return err
	}
	result, err := l.Merge(ctx, dir)
	if err != nil {
		return err
	}
	return a.Report(report.Merge(result))
}
