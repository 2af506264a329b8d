package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/cmd/cclake/internal/schedule"
)

func init() { register(groupArchive, newScheduleCommand) }

type scheduleFlags struct {
	scheduler         string
	installs, removes bool
}

func newScheduleCommand(a *app) *cobra.Command {
	var flags scheduleFlags
	cmd := &cobra.Command{
		Use:   "schedule",
		Short: "Print or install the nightly snapshot",
		Long: `Print the job that takes snapshots, or install or remove it. It carries this
command's archive, sources, excludes and machine name. Cron, the default on Linux,
runs it every hour. Systemd and launchd run it every night, or on waking after that.

You have one such job. Installing again replaces it, and leaves your other entries alone.`,
		Example: `  cclake schedule
  cclake schedule --install
  cclake schedule --install --scheduler systemd --exclude clients/
  cclake schedule --remove`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.schedule(cmd.Context(), flags) },
	}
	cmd.Flags().BoolVar(&flags.installs, "install", false, "install the job")
	cmd.Flags().BoolVar(&flags.removes, "remove", false, "remove the job")
	cmd.Flags().StringVar(&flags.scheduler, "scheduler", "", "the `name` of the scheduler: cron, systemd or launchd (default: the one in use, else this system's)")
	completeWith(cmd, "scheduler", schedule.Names)
	a.addSnapshotFlags(cmd)
	return cmd
}

func (a *app) schedule(ctx context.Context, flags scheduleFlags) error {
	if flags.installs && flags.removes {
		return usageErrorf("pass --install or --remove, not both")
	}
	installed, unasked := schedule.Find(ctx)
	scheduler, err := chooseScheduler(flags.scheduler, installed)
	if err != nil {
		return err
	}
	if flags.removes {
		if len(installed) == 0 && unasked == nil {
			a.say("No nightly snapshot is installed.")
		}
		if err := a.unschedule(ctx, installed, nil); err != nil || len(installed) > 0 {
			return err
		}
		return unasked
	}
	job, err := a.nightlyJob()
	if err != nil {
		return err
	}
	if !flags.installs {
		_, err := fmt.Fprint(a.stdout, render.Text(scheduler.Text(job)))
		a.notice("With --install, %s runs this %s.", scheduler.Name(), scheduler.When())
		return err
	}
	if strings.Contains(job.Program, string(filepath.Separator)+"go-build") {
		return errors.New("this program is a temporary build of `go run`: install cclake first")
	}
	if err := scheduler.Install(ctx, job); err != nil {
		return fmt.Errorf("install the job with %s: %w", scheduler.Name(), err)
	}
	a.say("Installed: %s takes a snapshot %s.", scheduler.Name(), scheduler.When())
	for _, old := range installed {
		if !old.Is(job) {
			a.notice("It replaces this job, which no longer runs:")
			_, _ = fmt.Fprint(a.stderr, render.Text(old.Content))
		}
	}
	return a.unschedule(ctx, installed, scheduler)
}

func chooseScheduler(name string, installed []schedule.Installation) (schedule.Scheduler, error) {
	switch {
	case name != "":
		scheduler, err := schedule.Named(name)
		if err != nil {
			return nil, usageError{err}
		}
		return scheduler, nil
	case len(installed) > 0:
		return installed[0].Scheduler, nil
	}
	return schedule.Default()
}

// unschedule removes the installed jobs, but for that of the kept scheduler.
func (a *app) unschedule(ctx context.Context, installed []schedule.Installation, kept schedule.Scheduler) error {
	for _, job := range installed {
		if job.Scheduler == kept {
			continue
		}
		if err := job.Remove(ctx); err != nil {
			return fmt.Errorf("remove the job from %s: %w", job.Name(), err)
		}
		a.say("Removed the nightly snapshot from %s.", job.Name())
	}
	return nil
}
