package main

import (
	"context"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/report"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/lake"
)

func init() { register(groupArchive, newRestoreCommand) }

type restoreFlags struct {
	to          string
	choice      lake.Choice
	allVersions bool
}

func newRestoreCommand(a *cli.App) *cobra.Command {
	var flags restoreFlags
	cmd := &cobra.Command{
		Use:   "restore --to DIR",
		Short: "Write archived transcripts back, byte for byte",
		Long: `Write the archived files to DIR/projects/, each in its latest version and with a
fresh modification time. A file that exists is named and left as it is.`,
		Example: `  cclake restore --to /tmp/history
  cclake restore --to ~/.claude --session 4078a54a
  cclake restore --to old --project shop --all-versions`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runRestore(cmd.Context(), a, flags) },
	}
	cmd.Flags().StringVar(&flags.to, "to", "", "the `folder` to write projects/ in")
	cli.AddChoiceFlags(cmd, &flags.choice)
	cmd.Flags().BoolVar(&flags.allVersions, "all-versions", false, "also write each earlier version that holds more, beside its file")
	_ = cmd.MarkFlagDirname("to")
	return cmd
}

func runRestore(ctx context.Context, a *cli.App, flags restoreFlags) error {
	if flags.to == "" {
		return cli.UsageErrorf("say where to restore with --to DIR")
	}
	l, err := a.AnyLake()
	if err != nil {
		return err
	}
	result, err := l.Restore(ctx, flags.to, flags.choice, flags.allVersions)
	if err != nil {
		return err
	}
	a.HasSkipped = len(result.Existing) > 0
	return a.Report(report.Restore(result))
}
