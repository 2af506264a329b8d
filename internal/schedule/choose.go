package schedule

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
)

// Root is where /proc and /run say what is running. Tests put another folder here.
var Root = os.DirFS("/")

// ErrNoneRunning is why there is no default on a Linux without services, as in a container.
var ErrNoneRunning = errors.New("neither cron nor systemd is running here, so no job would run: start one, as with `sudo service cron start`, " +
	"or install the job anyway with --scheduler cron")

// Choose returns the scheduler of that name, or else the one in use, or else this
// system's. With ErrNoneRunning it returns cron, whose job can still be printed.
func Choose(ctx context.Context, name string) (Scheduler, error) {
	if name != "" {
		return Named(name)
	}
	installed, _ := Find(ctx)
	if i := slices.IndexFunc(installed, func(job Installation) bool { return !IsStopped(job.Scheduler) }); i >= 0 {
		return installed[i].Scheduler, nil
	}
	switch {
	case runtime.GOOS == "windows":
		return schtasks{}, nil
	case runtime.GOOS == "darwin":
		return launchd{}, nil
	case isOnPath("crontab") && !IsStopped(cron{}): // first, since systemd stops a user's timers at logout
		return cron{}, nil
	case exists("run/systemd/system"):
		return systemd{}, nil
	}
	return cron{}, ErrNoneRunning
}

// IsStopped reports whether a scheduler is known to take a job and never run it.
// Only cron does that: crontab works without the daemon, and the others' programs fail.
func IsStopped(s Scheduler) bool {
	// Without the first process, this is no Linux, or /proc hides those of other users.
	if s != (cron{}) || !exists("proc/1/comm") {
		return false
	}
	if exists("run/systemd/units/invocation:cron-update.path") { // systemd-cron, which needs no daemon
		return false
	}
	names, _ := fs.Glob(Root, "proc/[0-9]*/comm")
	return !slices.ContainsFunc(names, func(path string) bool {
		name, _ := fs.ReadFile(Root, path) // the process may have ended
		return slices.Contains(cronDaemons, strings.TrimSpace(string(name)))
	})
}

var cronDaemons = []string{"cron", "crond", "cronie", "fcron", "dcron", "bcron-sched"}

func exists(path string) bool {
	_, err := fs.Lstat(Root, path)
	return err == nil
}
