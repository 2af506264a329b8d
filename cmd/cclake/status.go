package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/health"
	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/cmd/cclake/internal/schedule"
	"github.com/cclake/cclake/queries"
)

func init() { register(groupArchive, newStatusCommand) }

type statusFlags struct {
	checks    bool
	budgets   []string
	selection *selectionFlags
	output    *outputFlags
}

// status is the whole answer, in the shape of its JSON.
type status struct {
	health.Keeping
	// History is nil if the catalog cannot be read, and CatalogProblem says why.
	*health.History
	CatalogProblem string `json:"catalog_problem,omitempty"`
	// Nightly names the scheduler that runs a snapshot into this archive.
	Nightly  *string  `json:"nightly"`
	IsAtRisk bool     `json:"is_at_risk"`
	Alarms   []string `json:"alarms"`

	nightlyRemark string
	now           time.Time
}

func newStatusCommand(a *app) *cobra.Command {
	var flags statusFlags
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say how the archive stands, and whether anything is at risk",
		Long: `Say what is archived, what is not yet, and when Claude Code's sweep may delete it.

With --check the exit status is 1 if a budget is passed or data is at risk: a file
that is not archived is within a week of the sweep, a source cannot be read, or a
segment is missing or damaged. A session that is running now is no risk.

Budgets count what is archived, at API list prices. Add --fresh to count up to now.`,
		Example: `  cclake status
  cclake status --json
  cclake status --check --fresh --budget 50/day --budget 600/month`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.status(cmd.Context(), flags) },
	}
	cmd.Flags().BoolVar(&flags.checks, "check", false, "exit with status 1 if data is at risk or a budget is passed")
	cmd.Flags().StringArrayVar(&flags.budgets, "budget", nil, "a `limit` in dollars for this day, week or month, such as 50/day (repeatable)")
	flags.selection, flags.output = a.addSelectionFlags(cmd, &queries.Arguments{}), addFormatFlags(cmd, "table", "json")
	a.addSnapshotFlags(cmd)
	return cmd
}

func (a *app) status(ctx context.Context, flags statusFlags) error {
	if format := flags.output.format; format != render.Table && format != render.JSON {
		return usageErrorf("the status has no rows to write as %s: use --json", format)
	}
	budgets := make([]health.Budget, len(flags.budgets))
	for i, text := range flags.budgets {
		var err error
		if budgets[i], err = health.ParseBudget(text); err != nil {
			return usageError{err}
		}
	}
	if err := flags.selection.refresh(ctx); err != nil {
		return err
	}
	s, err := a.readStatus(ctx, budgets)
	if err != nil {
		return err
	}
	alarm := a.say
	if flags.checks {
		alarm = a.notice // so that a job which discards the rest still mails it
	}
	if !flags.output.isTable() {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		err, alarm = encoder.Encode(s), a.notice
	} else {
		a.printStatus(s)
	}
	for _, sentence := range s.Alarms {
		alarm("%s", sentence)
	}
	if flags.checks && len(s.Alarms) > 0 {
		return errReported
	}
	return err
}

func (a *app) readStatus(ctx context.Context, budgets []health.Budget) (s status, err error) {
	zone, err := a.zone()
	if err != nil {
		return s, err
	}
	s.now = time.Now().In(cmp.Or(zone, time.Local))
	l, err := a.lake()
	if err != nil {
		return s, err
	}
	options, unusable, err := a.passingSnapshotOptions()
	if err != nil {
		return s, err
	}
	s.Keeping, err = health.Inspect(ctx, l, health.Options{Options: options, WithKnownSources: len(a.flags.Sources) == 0, Unusable: unusable, Now: s.now})
	if err != nil {
		return s, err
	}
	// The bytes matter most when something is broken, so a bad catalog stops nothing.
	if history, err := a.readHistory(ctx, budgets, s.now); err != nil {
		s.CatalogProblem = err.Error()
	} else {
		s.History = &history
	}
	s.findNightly(ctx)
	s.Alarms = s.Risks()
	s.IsAtRisk = len(s.Alarms) > 0
	s.Alarms = append(s.Alarms, s.passedBudgets(len(budgets) > 0)...)
	return s, ctx.Err()
}

func (a *app) readHistory(ctx context.Context, budgets []health.Budget, now time.Time) (health.History, error) {
	db, err := a.openCatalog(ctx)
	if err != nil {
		return health.History{}, err
	}
	defer db.Close()
	return health.ReadHistory(ctx, db, budgets, now)
}

func (s *status) findNightly(ctx context.Context) {
	installed, err := schedule.Find(ctx)
	i := slices.IndexFunc(installed, func(job schedule.Installation) bool { return job.Has("--archive", s.Archive) })
	switch {
	case i >= 0:
		s.Nightly, s.nightlyRemark = new(installed[i].Name()), "installed with "+installed[i].Name()
		if s.IsOverdue(s.now) {
			s.nightlyRemark += ", but it has not run lately"
		}
	case len(installed) > 0:
		s.nightlyRemark = "installed with " + installed[0].Name() + ", but for another archive"
	case err != nil:
		s.nightlyRemark = fmt.Sprintf("unknown (%v)", err)
	default:
		s.nightlyRemark = "not installed: see `cclake schedule`"
	}
}
