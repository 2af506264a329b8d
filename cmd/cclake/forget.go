package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl/source"
)

func init() { register(groupArchive, newForgetCommand) }

func newForgetCommand(a *app) *cobra.Command {
	var choice lake.Choice
	var isConfirmed bool
	cmd := &cobra.Command{
		Use:   "forget (--session ID | --project PART)",
		Short: "Erase a session's or a project's text, and keep its numbers",
		Long: `Erase prompts, replies, tool input and output, titles, descriptions and spilled
files from every file of the archive: of the session, its subagents, and the copies
of its lines in forks. No total moves, because these stay: ids, times, token
counts, sizes of texts, file names, the working directory, the branch, the addresses
of pull requests, and the names of models, tools, agent types, skills, slash commands
and teams. A session that this one was forked from keeps all its text.

It cannot be undone, and it lasts: what a later snapshot or merge brings of that
session or project is erased in that same run. It cannot reach Claude Code's own
files, a backup or a damaged segment.`,
		Example: `  cclake forget --session 4078a54a
  cclake forget --project clients/acme --yes`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.forget(cmd.Context(), choice, isConfirmed) },
	}
	addChoiceFlags(cmd, &choice)
	cmd.Flags().BoolVarP(&isConfirmed, "yes", "y", false, "do not ask")
	a.addSourceFlags(cmd)
	return cmd
}

func (a *app) forget(ctx context.Context, choice lake.Choice, isConfirmed bool) error {
	if choice.IsEmpty() {
		return usageErrorf("say what to forget with --session ID or --project PART")
	}
	l, reader, err := a.textReader(ctx)
	if err != nil {
		return err
	}
	settings, err := a.settings()
	if err != nil {
		return err
	}
	sources, unusable := source.Find(settings.Sources)
	if len(a.flags.Sources) > 0 && len(unusable) > 0 {
		return usageError{errors.Join(unusable...)}
	}
	// A secret that was pasted today is not archived yet, and need never be.
	originals, unlisted := lake.Originals(sources)
	choice.Unarchived = slices.Collect(maps.Keys(originals))
	plan, err := l.PlanErasure(ctx, reader.Index, choice)
	if err != nil {
		return err
	}
	a.sayPlan(plan)
	if !isConfirmed && !a.confirm(ctx, "Erase this text for good? [y/N] ") {
		return errors.New("nothing was erased: answer y, or pass --yes")
	}
	outcome, err := l.Forget(ctx, settings.Machine, plan)
	if err != nil {
		return fmt.Errorf("%w\nthe text may not be erased yet: run the same command again", err)
	}

	a.say("Erased. Costs and token counts are as they were.")
	a.say("cclake cannot reach any backup, export or synced copy of the archive, nor Claude Code's own files.")
	var remaining []string
	for _, id := range append(plan.Sessions, plan.Forks...) {
		remaining = append(remaining, originals[id]...)
	}
	a.sayList("These still hold the text:", remaining)
	return a.skipped(unusable, unlisted, outcome.SkippedSegments, l.Unerasable())
}

func (a *app) sayPlan(plan lake.Erasure) {
	var size int64
	for _, file := range plan.Files {
		size += file.Last.End()
	}
	for _, project := range plan.Projects { // every one, since a part of a path can match many
		a.say("The project %s, with all its future sessions.", project)
	}
	a.sayList(fmt.Sprintf("%s, with %s (%s) in the archive:", counted(len(plan.Sessions), "session"), counted(len(plan.Files), "file"), byteSize(size)), plan.Described)
	a.sayList("The copies of those lines in forks:", plan.Forks)
	a.sayList("Not the sessions that they were forked from, which keep all their text:", plan.Origins)
}

// confirm asks on standard error, and takes anything but yes for no.
func (a *app) confirm(ctx context.Context, question string) bool {
	_, _ = fmt.Fprint(a.stderr, question)
	answer, _ := unlessCancelled(ctx, func() (string, error) { return bufio.NewReader(a.stdin).ReadString('\n') })
	if !isTerminal(a.stdin) {
		_, _ = fmt.Fprintln(a.stderr)
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
