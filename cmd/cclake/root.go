package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// The groups of the help page.
const (
	groupArchive = "archive"
	groupReports = "reports"
	groupExplore = "explore"
	groupTeams   = "teams"
)

var groups = []*cobra.Group{
	{ID: groupArchive, Title: "Keep transcripts:"},
	{ID: groupReports, Title: "See what the work cost:"},
	{ID: groupExplore, Title: "Look closer:"},
	{ID: groupTeams, Title: "Several machines and teams:"},
}

type registration struct {
	group string
	build func(*app) *cobra.Command
}

var registrations []registration

// register adds a command to the program. Each command's file calls it from init.
func register(group string, build func(*app) *cobra.Command) {
	registrations = append(registrations, registration{group, build})
}

const firstSteps = `cclake keeps your Claude Code transcripts and tells you what the work cost.

  cclake snapshot    archive the transcripts on this machine (start here)
  cclake daily       tokens and cost by day
  cclake query       list the other questions that it answers
  cclake schedule    archive every night, before transcripts expire
  cclake demo        try it all on a generated history
  cclake --help      every command
`

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use: "cclake",
		Long: `cclake keeps every byte of your Claude Code transcripts in a Parquet archive,
and answers in SQL what the work cost and why. It never uses the network.`,
		Example: `  cclake snapshot
  cclake daily --since 7d
  cclake query agent-costs --project shop`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprint(a.stdout, firstSteps)
			return err
		},
	}
	root.SetGlobalNormalizationFunc(acceptTimezone)
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().StringVar(&a.flags.Archive, "archive", "",
		"the archive's `folder` (default $CCLAKE_ARCHIVE, else archive in config.toml, else ~/.local/share/cclake)")
	_ = root.MarkPersistentFlagDirname("archive")

	root.AddGroup(groups...)
	for _, r := range registrations {
		cmd := r.build(a)
		cmd.GroupID = r.group
		root.AddCommand(cmd)
	}
	root.SetHelpCommand(newHelpCommand())
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	explainMistakes(root)
	return root
}

// newHelpCommand stands in for cobra's, which takes a mistyped name for success.
func newHelpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Explain a command",
		Args:  cobra.ArbitraryArgs,
		RunE: func(help *cobra.Command, args []string) error {
			cmd, rest, _ := help.Root().Find(args)
			if len(rest) > 0 && cmd.HasSubCommands() {
				return unknownSubcommand(cmd, rest[0])
			}
			cmd.InitDefaultHelpFlag()
			return cmd.Help()
		},
	}
}
