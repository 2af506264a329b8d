package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/report"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/schedule"
)

func init() { register(groupArchive, newScheduleCommand) }

type scheduleFlags struct {
	scheduler         string
	installs, removes bool
}

func newScheduleCommand(a *cli.App) *cobra.Command {
	var flags scheduleFlags
	cmd := &cobra.Command{
		Use:   "schedule",
		Short: "Print or install the nightly snapshot",
		Long: `Print the job that takes snapshots, or install or remove it. The archive remembers
this command's sources, excludes and mirror, and the job obeys whatever it remembers.
Cron, the default on a Linux where it is running, runs it every hour. Systemd, launchd
and Windows' Task Scheduler (schtasks) run it every night, or on waking after that.

You have one such job. Installing again replaces it, and leaves your other entries alone.`,
		Example: `  cclake schedule
  cclake schedule --install
  cclake schedule --install --scheduler systemd --exclude clients/
  cclake schedule --remove`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runSchedule(cmd.Context(), a, flags) },
	}
	cmd.Flags().BoolVar(&flags.installs, "install", false, "install the job")
	cmd.Flags().BoolVar(&flags.removes, "remove", false, "remove the job")
	cmd.Flags().StringVar(&flags.scheduler, "scheduler", "", "the `name` of the scheduler: cron, systemd, launchd or schtasks (default: the one in use, else this system's)")
	cli.CompleteWith(cmd, "scheduler", schedule.Names)
	a.AddDecisionFlags(cmd)
	return cmd
}

func runSchedule(ctx context.Context, a *cli.App, flags scheduleFlags) error {
	if flags.installs && flags.removes {
		return cli.UsageErrorf("pass --install or --remove, not both")
	}
	scheduler, err := schedule.Choose(ctx, flags.scheduler)
	if err != nil && flags.scheduler != "" {
		return cli.UsageErrorf("%w", err)
	}
	if err != nil && flags.installs {
		return err
	}
	if flags.removes {
		return unschedule(ctx, a)
	}
	l, request, err := a.LakeFor(lake.Request{})
	if err != nil {
		return err
	}
	job, err := schedule.NewJob(request.Archive, cmp.Or(a.Flags.Machine, os.Getenv("CCLAKE_MACHINE")))
	if err != nil {
		return err
	}
	// A printed job that is installed by hand must obey the flags too.
	if flags.installs || request.HasDecisions() {
		result, err := l.Decide(ctx, request)
		if err != nil {
			return err
		}
		a.Notices(report.Decisions(result).Warnings...)
	}
	if schedule.IsStopped(scheduler) {
		a.Notice("No cron is running, and the job will not run until one is.")
	}
	if !flags.installs {
		_, err := fmt.Fprint(a.Stdout, render.Text(scheduler.Text(job)))
		a.Notice("With --install, %s runs this %s. The job needs an archive, which that creates.", scheduler.Name(), scheduler.When())
		return err
	}
	replaced, err := schedule.Install(ctx, scheduler, job)
	if err != nil {
		return err
	}
	a.Say("Installed: %s takes a snapshot %s.", scheduler.Name(), scheduler.When())
	for _, old := range replaced {
		if old.Scheduler != scheduler {
			a.Say("Removed the nightly snapshot from %s.", old.Name())
		}
		if !old.Is(job) {
			a.Notice("It replaces this job, which no longer runs:")
			_, _ = fmt.Fprint(a.Stderr, render.Text(old.Content))
		}
	}
	return nil
}

func unschedule(ctx context.Context, a *cli.App) error {
	removed, err := schedule.Remove(ctx)
	if err != nil {
		return err
	}
	for _, job := range removed {
		a.Say("Removed the nightly snapshot from %s.", job.Name())
	}
	if len(removed) == 0 {
		a.Say("No nightly snapshot is installed.")
	}
	return nil
}
