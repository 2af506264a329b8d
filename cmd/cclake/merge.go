package main

import (
	"context"

	"github.com/spf13/cobra"
)

func init() { register(groupTeams, newMergeCommand) }

func newMergeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "merge ARCHIVE",
		Short: "Take in another machine's archive",
		Long: `Verify and copy the segments of ARCHIVE that this archive lacks. A session that
both hold counts once, and what either has forgotten is forgotten here afterwards.
Merging again adds nothing, and the order of merges does not matter.

ARCHIVE is only read, and needs nothing but its raw/ folder.`,
		Example: `  cclake merge /mnt/laptop/.local/share/cclake
  cclake query machines`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageErrorf("name one archive to merge: cclake merge ARCHIVE")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.merge(cmd.Context(), args[0]) },
	}
}

func (a *app) merge(ctx context.Context, dir string) error {
	l, err := a.lake()
	if err != nil {
		return err
	}
	added, outcome, err := l.Merge(ctx, dir)
	if err != nil {
		return err
	}
	a.noticeStrays(outcome.Strays)
	if added == 0 {
		a.say("Nothing new in %s.", dir)
	} else {
		a.say("Merged %s: %s.", counted(added, "segment"), counted(max(outcome.AddedRequests, 0), "new request"))
	}
	return a.skipped(outcome.SkippedSegments)
}
