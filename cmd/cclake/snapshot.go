package main

import (
	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/lake"
)

func init() { register(groupArchive, newSnapshotCommand) }

func newSnapshotCommand(a *cli.App) *cobra.Command {
	var request lake.Request
	var isQuiet bool
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Archive what is new in the transcripts",
		Long: `Archive every new byte below Claude Code's projects/ folders, check and mend a part
of the archive, and bring the catalog up to date. It is safe beside a running
Claude Code, and after any crash.

The archive remembers its sources, excludes and mirror, and every later run obeys them.

The exit status is 3 if a file could not be read and the rest was archived.`,
		Example: `  cclake snapshot
  cclake snapshot --source ~/.claude-work --exclude 'clients/*'
  cclake snapshot --mirror /mnt/backup/cclake
  cclake snapshot --git-history ~/src/shop`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			request.MustExist = request.IsUnattended
			return a.Snapshot(cmd.Context(), request, isQuiet, a.Say)
		},
	}
	a.AddDecisionFlags(cmd)
	cmd.Flags().StringArrayVar(&request.Repositories, "git-history", nil,
		"also archive the past instruction files of this `repository`, for transcripts that do not record them (repeatable)")
	cmd.Flags().BoolVar(&request.IsUnattended, "unattended", false, "for a job or a hook: read only the sources that are remembered, and create no archive")
	cmd.Flags().BoolVarP(&isQuiet, "quiet", "q", false, "print nothing unless something is wrong")
	return cmd
}
