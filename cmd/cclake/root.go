package main

import (
	"context"
	"fmt"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"
)

// The groups of the help page.
const (
	groupArchive = "archive"
	groupReports = "reports"
	groupExplore = "explore"
	groupClient  = "client"
	groupTeams   = "teams"
)

var groups = []*cobra.Group{
	{ID: groupArchive, Title: "Keep transcripts:"},
	{ID: groupReports, Title: "See what the work cost:"},
	{ID: groupExplore, Title: "Look closer:"},
	{ID: groupClient, Title: "Inside Claude Code:"},
	{ID: groupTeams, Title: "Several machines and teams:"},
}

type registration struct {
	group string
	build func(*cli.App) *cobra.Command
}

var registrations []registration

// register adds a command to the program. Each command's file calls it from init.
func register(group string, build func(*cli.App) *cobra.Command) {
	registrations = append(registrations, registration{group, build})
}

const firstSteps = `cclake keeps your Claude Code transcripts and tells you what the work cost.

  cclake snapshot    archive the transcripts on this machine (start here)
  cclake summary     what the work cost, what has changed, and what to change
  cclake query       list the other questions that it answers
  cclake schedule    archive every night, before transcripts expire
  cclake demo        try it all on a generated history
  cclake --help      every command
`

func newRootCommand(a *cli.App) *cobra.Command {
	root := &cobra.Command{
		Use: "cclake",
		Long: `cclake keeps every byte of your Claude Code transcripts in a Parquet archive,
and answers in SQL what the work cost and why. It never uses the network.`,
		Example: `  cclake snapshot
  cclake daily --since 7d
  cclake agent-costs --project shop`,
		Version:       cli.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return greet(cmd.Context(), a) },
	}
	root.SetGlobalNormalizationFunc(cli.AcceptTimezone)
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	root.PersistentFlags().StringVar(&a.Flags.Archive, "archive", "",
		"the archive's `folder` (default $CCLAKE_ARCHIVE, else archive in config.toml, else ~/.local/share/cclake)")
	_ = root.MarkPersistentFlagDirname("archive")

	root.AddGroup(groups...)
	for _, r := range registrations {
		cmd := r.build(a)
		cmd.GroupID = r.group
		root.AddCommand(cmd)
	}
	root.SetHelpCommand(cli.NewHelpCommand())
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	a.AddQueryCommands(root, groupReports)
	cli.ExplainMistakes(root)
	return root
}

// greet prints the summary, or the first steps while there is no archive.
func greet(ctx context.Context, a *cli.App) error {
	if l, err := a.Lake(); err == nil && l.Archive.Exists() {
		return summarize(ctx, a, a.Everything(), &cli.Output{})
	}
	_, err := fmt.Fprint(a.Stdout, firstSteps)
	return err
}
