package main

import (
	"cmp"
	"context"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/report"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/lake"
)

func init() { register(groupArchive, newVerifyCommand) }

func newVerifyCommand(a *cli.App) *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check every byte of the archive",
		Long: `Check the hash of every segment, that each file's pieces are complete, that the
tables and the catalog match raw/, and the data checks. The exit status is 1 if
anything is wrong.

--repair mends what the mirror and the sources can, keeps the sound pieces of what is
still damaged, accepts the loss of the rest, and rebuilds all that is derived. If you
have a backup, merge that first.`,
		Example: `  cclake verify
  cclake verify --repair`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runVerify(cmd.Context(), a, repair) },
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "mend what can be mended, and accept the loss of the rest")
	a.AddSnapshotFlags(cmd)
	return cmd
}

func runVerify(ctx context.Context, a *cli.App, repairs bool) error {
	l, request, err := a.LakeFor(lake.Request{})
	if err != nil {
		return err
	}
	var repair *lake.Request
	if repairs {
		repair = &request
	}
	result, err := l.Verify(ctx, repair)
	if err != nil {
		return err
	}
	return cmp.Or(a.Report(report.Verification(result)), result.Err())
}
