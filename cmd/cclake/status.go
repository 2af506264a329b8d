package main

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/health"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/render"
)

func init() { register(groupArchive, newStatusCommand) }

type statusFlags struct {
	checks    bool
	budgets   []string
	selection *cli.Selection
	output    *cli.Output
}

func newStatusCommand(a *cli.App) *cobra.Command {
	var flags statusFlags
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say how the archive stands, and whether anything is at risk",
		Long: `Say what is archived, what is not yet, and when Claude Code's sweep may delete it.

With --check the exit status is 1 if a budget is passed or data is at risk: a file
that is not archived is within a week of the sweep, a source cannot be read, a
segment is damaged or lost, the mirror is two weeks old, or the job cannot run. A
session that is running now is no risk.

Budgets count what is archived, at API list prices. Add --fresh to count up to now.`,
		Example: `  cclake status
  cclake status --json
  cclake status --check --fresh --budget 50/day --budget 600/month`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runStatus(cmd.Context(), a, flags) },
	}
	cmd.Flags().BoolVar(&flags.checks, "check", false, "exit with status 1 if data is at risk or a budget is passed")
	cmd.Flags().StringArrayVar(&flags.budgets, "budget", nil, "a `limit` in dollars for this day, week or month, such as 50/day (repeatable)")
	flags.selection, flags.output = a.AddSelectionFlags(cmd, nil), cli.AddFormatFlags(cmd, "table", "json")
	a.AddSnapshotFlags(cmd)
	return cmd
}

func runStatus(ctx context.Context, a *cli.App, flags statusFlags) error {
	if format := flags.output.Format; format != render.Table && format != render.JSON {
		return cli.UsageErrorf("the status has no rows to write as %s: use --json", format)
	}
	budgets := make([]health.Budget, len(flags.budgets))
	for i, text := range flags.budgets {
		var err error
		if budgets[i], err = health.ParseBudget(text); err != nil {
			return cli.UsageErrorf("%w", err)
		}
	}
	if err := flags.selection.Refresh(ctx); err != nil {
		return err
	}
	s, err := readStatus(ctx, a, budgets)
	if err != nil {
		return err
	}
	alarm := a.Say
	if flags.checks {
		alarm = a.Notice // so that a job which discards the rest still mails it
	}
	if !flags.output.IsTable() {
		encoder := json.NewEncoder(a.Stdout)
		encoder.SetIndent("", "  ")
		err, alarm = encoder.Encode(s), a.Notice
	} else {
		for _, line := range s.Lines() {
			a.Say("%-17s %s", line.Label, line.Text)
		}
	}
	for _, sentence := range s.Alarms {
		alarm("%s", sentence)
	}
	if flags.checks && len(s.Alarms) > 0 {
		return cli.ErrReported
	}
	return err
}

func readStatus(ctx context.Context, a *cli.App, budgets []health.Budget) (health.Status, error) {
	zone, err := a.Zone()
	if err != nil {
		return health.Status{}, err
	}
	l, request, err := a.LakeFor(lake.Request{})
	if err != nil {
		return health.Status{}, err
	}
	reader := &ask.Reader{Lake: l}
	defer reader.Close()
	return health.Read(ctx, reader, health.Request{
		Settings: request.Settings, Budgets: budgets, Now: time.Now().In(cmp.Or(zone, time.Local)),
	})
}
