package main

import (
	"context"
	"strings"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/render"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/team"
)

func init() { register(groupTeams, newExportCommand) }

func newExportCommand(a *cli.App) *cobra.Command {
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
	selection := a.AddFilterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if export.Dir == "" {
			return cli.UsageErrorf("say where to export with --to DIR")
		}
		if err := team.CheckMember(export.Member); err != nil && cmd.Flags().Changed("member") {
			return cli.UsageErrorf("%w", err)
		}
		return runExport(cmd.Context(), a, export, selection)
	}
	return cmd
}

func runExport(ctx context.Context, a *cli.App, export team.Export, selection *cli.Selection) error {
	reader, request, err := selection.Open(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	if err := reader.Lake.Require(); err != nil {
		return err
	}
	result, err := reader.Export(ctx, request, export)
	if err != nil {
		a.Notices(notice.Warnings(reader.Archive())...)
		return err
	}
	a.Say("Exported %s of %s as %s to %s.", render.Counted(result.Requests, "request"), render.Counted(result.Months, "month"), result.Member, export.Dir)
	if len(result.RemovedMonths) > 0 {
		a.Notice("Removed what an earlier export had of %s.", strings.Join(result.RemovedMonths, ", "))
	}
	caveats, err := reader.Caveats(ctx, request)
	a.Notices(append(notice.Costs(caveats), notice.Archive(reader.Archive())...)...)
	return err
}
