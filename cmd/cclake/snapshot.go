package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/source"
)

func init() { register(groupArchive, newSnapshotCommand) }

func newSnapshotCommand(a *app) *cobra.Command {
	var isQuiet bool
	var repositories []string
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Archive what is new in the transcripts",
		Long: `Archive every new byte below Claude Code's projects/ folders, and bring the
catalog up to date. It is safe beside a running Claude Code, and after any crash.

The exit status is 3 if a file could not be read and the rest was archived.`,
		Example: `  cclake snapshot
  cclake snapshot --source ~/.claude-work --exclude clients/
  cclake snapshot --git-history ~/src/shop
  cclake snapshot --quiet`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := func(line string) { a.say("%s", line) }
			if isQuiet {
				report = nil
			}
			return a.snapshotWithGitHistory(cmd.Context(), report, repositories)
		},
	}
	a.addSnapshotFlags(cmd)
	cmd.Flags().StringArrayVar(&repositories, "git-history", nil,
		"also archive the past instruction files of this `repository`, for transcripts that do not record them (repeatable)")
	cmd.Flags().BoolVarP(&isQuiet, "quiet", "q", false, "print nothing unless something is wrong")
	return cmd
}

// addSnapshotFlags gives cmd the flags that decide what a snapshot takes.
func (a *app) addSnapshotFlags(cmd *cobra.Command) {
	a.addSourceFlags(cmd)
	cmd.Flags().StringArrayVar(&a.flags.Excludes, "exclude", nil, "keep out the projects whose path has this `part` (repeatable)")
	cmd.Flags().StringVar(&a.flags.Machine, "machine", "", "the `name` of this machine in the archive (default: its host name)")
}

// snapshot archives the sources of the settings. It gives report, unless that
// is nil, one line on what it added. Each of more runs in the same change.
func (a *app) snapshot(ctx context.Context, findOptions optionsFinder, report func(line string), more ...func(*etl.Writer) error) error {
	l, err := a.lake()
	if err != nil {
		return err
	}
	options, unusable, err := findOptions()
	if err != nil {
		return err
	}
	progress := a.newProgress(report != nil)
	options.Progress = progress.show
	if report == nil {
		l.Waiting = nil
	}
	wasExcluded := l.Stamp().Excludes
	summary, outcome, err := l.Snapshot(ctx, options, more...)
	progress.clear()
	if err != nil {
		return err
	}
	if report != nil {
		report(describeSnapshot(options, summary, outcome))
		a.noticeStrays(outcome.Strays)
		for _, pattern := range summary.IdleExcludes {
			a.notice("No project so far has %q in its path, so that exclude kept nothing out.", pattern)
		}
	}
	for _, pattern := range wasExcluded {
		if !slices.Contains(options.Excludes, pattern) {
			a.notice("The last snapshot excluded %q and this one did not. cclake forget --project erases what it took in.", pattern)
		}
	}
	return a.skipped(unusable, summary.Skipped, outcome.SkippedSegments)
}

// An optionsFinder is snapshotOptions or passingSnapshotOptions.
type optionsFinder func() (options etl.Options, unusable []error, err error)

// snapshotOptions finds the sources. One that is not there, such as on an
// unplugged disk, is unusable and does not stop the others.
func (a *app) snapshotOptions() (options etl.Options, unusable []error, err error) {
	settings, err := a.settings()
	if err != nil {
		return options, nil, err
	}
	sources, unusable := source.Find(settings.Sources)
	if len(sources) == 0 && len(unusable) > 0 {
		return options, nil, usageError{errors.Join(unusable...)}
	}
	options = etl.Options{Sources: sources, Excludes: union(settings.Excludes), Machine: settings.Machine}
	return options, unusable, nil
}

// passingSnapshotOptions are for a snapshot in passing, which must not take in
// what the nightly job's flags keep out.
func (a *app) passingSnapshotOptions() (options etl.Options, unusable []error, err error) {
	l, err := a.unpricedLake()
	if err != nil {
		return options, nil, err
	}
	options, unusable, err = a.snapshotOptions()
	options.Excludes = union(options.Excludes, l.Stamp().Excludes)
	return options, unusable, err
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

func describeSnapshot(options etl.Options, summary etl.Summary, outcome lake.Outcome) string {
	var line string
	switch {
	case summary.FilesFound == 0:
		places := make([]string, len(options.Sources))
		for i, s := range options.Sources {
			places[i] = s.Dir
		}
		line = "No transcripts in " + strings.Join(places, " or ") + ". Name another folder with --source."
	case summary.Files == 0:
		line = "Nothing new in " + counted(summary.FilesFound, "file") + "."
	default:
		line = fmt.Sprintf("Archived %s from %s into %s: %s.", byteSize(summary.Bytes), counted(summary.Files, "file"),
			byteSize(summary.StoredBytes), counted(max(outcome.AddedRequests, 0), "new request"))
	}
	if summary.Files == 0 && outcome.AddedRequests > 0 {
		line += " The catalog gained " + counted(outcome.AddedRequests, "request") + " from raw/."
	}
	if summary.Excluded > 0 {
		line += " " + counted(summary.Excluded, "file") + " excluded."
	}
	if summary.UnreadLines > 0 {
		line += " " + counted(summary.UnreadLines, "unreadable line") + " kept (see the view unread_lines)."
	}
	return line
}
