package health

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/schedule"
)

// Status is all that there is to say of an archive's health, in the shape of its JSON.
type Status struct {
	Keeping
	// History is nil if the catalog cannot be read, and CatalogProblem says why.
	*History
	CatalogProblem string `json:"catalog_problem,omitempty"`
	// Nightly names the scheduler that runs a snapshot into this archive.
	Nightly *string `json:"nightly"`
	// IsSchedulerStopped is set if that is cron, and no cron is running.
	IsSchedulerStopped bool `json:"is_scheduler_stopped"`
	IsAtRisk           bool `json:"is_at_risk"`
	// Alarms has a sentence for each risk and each budget that is passed.
	Alarms []string `json:"alarms"`

	nightlyRemark string
	now           time.Time
}

// Request says what to hold an archive against.
type Request struct {
	Settings config.Settings
	Budgets  []Budget
	// Now is the present, in the zone in which times are wanted.
	Now time.Time
	// SkipsRegression is for a front end that shows the changes anyway. Finding it takes as long as all the rest.
	SkipsRegression bool
}

// Read takes no lock and writes nothing.
func Read(ctx context.Context, reader *ask.Reader, r Request) (s Status, err error) {
	var problem error
	var asking sync.WaitGroup
	asking.Go(func() { s.History, problem = askHistory(ctx, reader, r) })
	s.now = r.Now
	s.Keeping, err = Inspect(ctx, reader.Lake, r.Settings, r.Now)
	asking.Wait()
	if err != nil {
		return s, err
	}
	// The bytes matter most when something is broken, so a bad catalog stops nothing.
	if problem != nil {
		s.History, s.CatalogProblem = nil, problem.Error()
	}
	s.Alarms = append(s.Risks(r.Now), s.findNightly(ctx, reader.Lake.Archive.Exists())...)
	s.IsAtRisk = len(s.Alarms) > 0
	s.Alarms = append(s.Alarms, s.passedBudgets(len(r.Budgets) > 0)...)
	return s, ctx.Err()
}

func askHistory(ctx context.Context, reader *ask.Reader, r Request) (*History, error) {
	if problem := reader.Lake.PricesProblem; problem != nil {
		return nil, problem
	}
	var history History
	return &history, reader.With(ctx, ask.Request{}, func(db *duck.DB) (err error) {
		if history, err = ReadHistory(ctx, db, r.Budgets, r.Now); err == nil && !r.SkipsRegression {
			history.Regression, err = readRegression(ctx, db)
		}
		return err
	})
}

// findNightly returns the reasons why the job of this archive cannot run.
func (s *Status) findNightly(ctx context.Context, hasArchive bool) (risks []string) {
	installed, err := schedule.Find(ctx)
	i := slices.IndexFunc(installed, func(job schedule.Installation) bool { return job.Has("--archive", s.Archive) })
	switch {
	case i >= 0:
	case len(installed) > 0:
		s.nightlyRemark = "installed with " + installed[0].Name() + ", but for another archive"
		return nil
	case err != nil:
		s.nightlyRemark = fmt.Sprintf("unknown (%v)", err)
		return nil
	default:
		s.nightlyRemark = "not installed: see `cclake schedule`"
		return nil
	}
	job := installed[i]
	s.Nightly, s.nightlyRemark = new(job.Name()), "installed with "+job.Name()
	if schedule.IsStopped(job.Scheduler) {
		s.IsSchedulerStopped = true
		s.nightlyRemark += ", but no cron is running: start it, or run `cclake schedule --install` again"
	} else if s.IsOverdue(s.now) {
		s.nightlyRemark += ", but it has not run lately"
	}
	if job.IsOfOldKind() {
		s.nightlyRemark += "; it is of an earlier release: run `cclake schedule --install` again"
	}
	if program := job.MissingProgram(); program != "" {
		risks = append(risks, "At risk: the nightly job runs "+program+", which is gone: run `cclake schedule --install`.")
	}
	if !hasArchive && !job.IsOfOldKind() {
		risks = append(risks, "At risk: the nightly job finds no archive in "+s.Archive+": plug its disk in, or run `cclake schedule --install`.")
	}
	return risks
}
