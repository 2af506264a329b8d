package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/report"
	"github.com/cclake/cclake/internal/schedule"
)

// AddSnapshotFlags gives cmd the flags that say what a snapshot takes.
func (a *App) AddSnapshotFlags(cmd *cobra.Command) {
	a.AddSourceFlags(cmd)
	cmd.Flags().StringArrayVar(&a.Flags.Excludes, "exclude", nil, "keep out the projects whose path has this `part`, which may be a glob (repeatable)")
	cmd.Flags().StringVar(&a.Flags.Machine, "machine", "", "the `name` of this machine in the archive (default: its host name)")
}

// AddDecisionFlags adds the flags for all else that an archive remembers.
func (a *App) AddDecisionFlags(cmd *cobra.Command) {
	a.AddSnapshotFlags(cmd)
	cmd.Flags().StringArrayVar(&a.Flags.Includes, "include", nil, "lift the exclude of this `part` (repeatable)")
	cmd.Flags().StringArrayVar(&a.Flags.DroppedSources, "drop-source", nil, "no longer read this `folder` (repeatable)")
	cmd.Flags().StringVar(&a.Flags.Mirror, "mirror", "", "keep a second copy in this `folder`")
	cmd.Flags().BoolVar(&a.Flags.DropsMirror, "drop-mirror", false, "no longer keep a second copy, and leave it as it is")
	_ = cmd.MarkFlagDirname("mirror")
}

// Snapshot gives say its result, unless it is quiet.
func (a *App) Snapshot(ctx context.Context, request lake.Request, isQuiet bool, say func(format string, args ...any)) error {
	l, request, err := a.LakeFor(request)
	if err != nil {
		return err
	}
	progress := a.newProgress(!isQuiet)
	request.Progress = progress.show
	if isQuiet {
		l.Waiting = nil
	}
	result, err := l.Snapshot(ctx, request)
	progress.clear()
	if err != nil {
		return err
	}
	words := report.Snapshot(result)
	if isQuiet {
		words.Lines, words.Notices = nil, nil
	}
	return cmp.Or(result.GitProblem(), a.reportWith(say, words))
}

// FreshSnapshot is the snapshot of --fresh. A skipped file changes the exit status, and stops no report.
func (a *App) FreshSnapshot(ctx context.Context) error {
	l, err := a.AnyLake()
	if err != nil {
		return err
	}
	// An archive that has a job was there once, so its disk is away.
	isAway := !l.Archive.Exists() && schedule.IsInstalledFor(ctx, l.Archive.Dir)
	err = a.Snapshot(ctx, lake.Request{IsUnattended: true, MustExist: isAway}, false, a.Notice)
	if errors.Is(err, errSkipped) {
		a.HasSkipped = true
		return nil
	}
	return err
}

// AddSourceFlags gives cmd the flags that say which transcripts to read.
func (a *App) AddSourceFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&a.Flags.Sources, "source", nil,
		"read this Claude config `folder` or its projects/ and no other in this run (repeatable)")
	_ = cmd.MarkFlagDirname("source")
}

// AddChoiceFlags gives cmd the flags that choose sessions to restore or forget.
func AddChoiceFlags(cmd *cobra.Command, choice *lake.Choice) {
	cmd.Flags().StringArrayVar(&choice.Sessions, "session", nil, "the session with this `id` or prefix, with its subagents (repeatable)")
	cmd.Flags().StringVar(&choice.Project, "project", "", "the projects whose path has this `part`")
}
