package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/team"
)

func init() { register(groupTeams, newExportCommand) }

func newExportCommand(a *app) *cobra.Command {
	var export team.Export
	cmd := &cobra.Command{
		Use:   "export --to DIR",
		Short: "Write your numbers, and no text, for a team",
		Long: `Write requests, threads and sessions, deduplicated and priced, as Parquet files in
DIR/<view>/member=<name>/month=<month>/. They hold numbers, times, ids, models and
agent types: no conversation, titles, descriptions, paths or branch names.

An export replaces all that this member exported to DIR before, also the months that
a filter now leaves out, and touches nobody else's files.`,
		Example: `  cclake export --to /mnt/team/usage
  cclake export --to /mnt/team/usage --member platform-1 --project work/ --project-names
  cclake query team-members --exports /mnt/team/usage`,
	}
	cmd.Flags().StringVar(&export.Dir, "to", "", "the team's `folder`")
	cmd.Flags().StringVar(&export.Member, "member", "", "your `name` in it (default: a random one that stays the same)")
	cmd.Flags().BoolVar(&export.HasProjectNames, "project-names", false, "name each project by its last folder, and not by an opaque key")
	_ = cmd.MarkFlagDirname("to")
	selection := a.addFilterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if export.Dir == "" {
			return usageErrorf("say where to export with --to DIR")
		}
		if err := team.CheckMember(export.Member); err != nil && cmd.Flags().Changed("member") {
			return usageError{err}
		}
		return a.export(cmd.Context(), export, selection)
	}
	return cmd
}

func (a *app) export(ctx context.Context, export team.Export, selection *selectionFlags) error {
	r, err := selection.open(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	l, err := a.existingLake()
	if err != nil {
		return err
	}
	// An export of part of the history would replace a whole one.
	if stamp := l.Stamp(); stamp.SkippedSegments > 0 || stamp.IsOfAnotherRelease() {
		a.notices(r.archiveWarnings()...)
		return errors.New("nothing was exported")
	}
	var result team.Result
	err = l.WithExportSecret(ctx, func(secret string) (err error) {
		result, err = export.Write(ctx, r.db, secret)
		return err
	})
	if err != nil {
		return err
	}
	a.say("Exported %s of %s as %s to %s.", counted(result.Requests, "request"), counted(result.Months, "month"), result.Member, export.Dir)
	if len(result.RemovedMonths) > 0 {
		a.notice("Removed what an earlier export had of %s.", strings.Join(result.RemovedMonths, ", "))
	}
	caveats, err := r.db.CostCaveats(ctx)
	a.notices(append(costNotices(caveats), r.archiveNotices()...)...)
	return err
}
