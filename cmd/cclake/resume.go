package main

import (
	"context"
	"os"
	"strings"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/prose"
)

func init() { register(groupExplore, newResumeCommand) }

func newResumeCommand(a *cli.App) *cobra.Command {
	return &cobra.Command{
		Use:   "resume SESSION",
		Short: "Bring an expired session back, and say how to resume it",
		Long: `Print the command that resumes a session in Claude Code. If its transcript has
expired, first restore it to $CLAUDE_CONFIG_DIR, or else ~/.claude.`,
		Example: `  cclake resume 1e0a84da
  eval "$(cclake resume 1e0a84da)"`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cli.NeedsArgument("a session's id or its beginning, which `cclake sessions` lists", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runResume(cmd.Context(), a, strings.TrimSpace(args[0]))
		},
	}
}

func runResume(ctx context.Context, a *cli.App, session string) error {
	l, err := a.AnyLake()
	if err != nil {
		return err
	}
	resumed, err := l.Resume(ctx, session, config.ClaudeDir())
	if err != nil {
		return err
	}
	if resumed.Files > 0 {
		a.Notice("Restored %s to %s.", render.Counted(resumed.Files, "file"), config.ClaudeDir())
	}
	command := prose.Command("claude", "--resume", resumed.SessionID)
	if resumed.Cwd != "" {
		if _, err := os.Stat(resumed.Cwd); err != nil {
			a.Notice("Claude Code finds a session by its folder, and that is gone: first run %s", prose.Command("mkdir", "-p", resumed.Cwd))
		}
		command = prose.Command("cd", resumed.Cwd) + " && " + command
	}
	a.Say("%s", command)
	return a.Skipped(resumed.Failed)
}
