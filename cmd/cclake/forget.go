package main

import (
	"context"
	"errors"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/report"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/lake"
)

func init() { register(groupArchive, newForgetCommand) }

type forgetFlags struct {
	choice      lake.Choice
	text        string
	isConfirmed bool
}

func newForgetCommand(a *cli.App) *cobra.Command {
	var flags forgetFlags
	cmd := &cobra.Command{
		Use:   "forget (--session ID | --project PART | --matching TEXT)",
		Short: "Erase text from the archive, and keep its numbers",
		Long: `Erase prompts, replies, tool input and output, titles, descriptions and spilled
files from the archive and its mirror: of a session, its subagents, and the copies
of its lines in forks. No total moves, because these stay: ids, times, token
counts, sizes of texts, file names, the working directory, the branch, the addresses
of pull requests, and the names of models, tools, agent types, skills, slash commands
and teams. A session that this one was forked from keeps all its text.

--project erases the sessions that the project has now; snapshot --exclude keeps out
later ones. --matching erases just the lines and files that hold a text.

It cannot be undone, and it lasts: what a later snapshot or merge brings of those
sessions or that text is erased in that same run. It cannot reach Claude Code's own
files or a backup.`,
		Example: `  cclake forget --session 4078a54a
  cclake forget --project clients/acme --yes
  cclake forget --matching -`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runForget(cmd.Context(), a, flags) },
	}
	cli.AddChoiceFlags(cmd, &flags.choice)
	cmd.Flags().StringVar(&flags.text, "matching", "", "the lines and files that hold this `text`; - reads it from standard input")
	cmd.Flags().BoolVarP(&flags.isConfirmed, "yes", "y", false, "do not ask")
	a.AddSourceFlags(cmd)
	return cmd
}

func runForget(ctx context.Context, a *cli.App, flags forgetFlags) error {
	if flags.choice.IsEmpty() == (flags.text == "") {
		return cli.UsageErrorf("say what to forget with --session ID or --project PART, or else with --matching TEXT")
	}
	l, request, err := a.LakeFor(lake.Request{})
	if err == nil && flags.text == "-" {
		flags.text, err = cli.UnlessCancelled(ctx, a.ReadSecret)
	}
	if err != nil {
		return err
	}
	var plan lake.Erasure
	if flags.choice.IsEmpty() {
		plan, err = l.PlanTextErasure(ctx, request, flags.text)
	} else {
		plan, err = l.PlanErasure(ctx, request, flags.choice)
	}
	if err != nil {
		return err
	}
	_ = a.Report(report.Erasure(plan)) // a plan skips nothing
	if !flags.isConfirmed && !a.Confirm(ctx, "Erase this text for good? [y/N] ") {
		return errors.New("nothing was erased: answer y, or pass --yes")
	}
	result, err := l.Forget(ctx, plan)
	if err != nil {
		a.Notices(report.Unfinished(result))
		return err
	}
	return a.Report(report.Forget(result))
}
