package schedule

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const unattendedFlag = "--unattended"

// NewJob returns the job that takes snapshots into an archive, which remembers
// its sources and excludes. An empty machine leaves the name to the settings.
func NewJob(archive, machine string) (job Job, err error) {
	job.Program, err = programPath()
	if err != nil {
		return job, err
	}
	job.Args = []string{"snapshot", "--archive", archive}
	if machine != "" {
		job.Args = append(job.Args, "--machine", machine)
	}
	job.Args = append(job.Args, unattendedFlag, "--quiet")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME"} {
		if dir := os.Getenv(name); filepath.IsAbs(dir) {
			job.Env = append(job.Env, Variable{Name: name, Value: dir})
		}
	}
	return job, job.Check()
}

// programPath prefers the path by which cclake was started: a package manager's
// link outlasts the versioned file that it points to.
func programPath() (string, error) {
	if path, err := exec.LookPath(os.Args[0]); err == nil {
		return filepath.Abs(path)
	}
	return os.Executable()
}

// Install makes job the user's only one, and returns those that it replaces.
func Install(ctx context.Context, s Scheduler, job Job) (replaced []Installation, err error) {
	if strings.Contains(job.Program, string(filepath.Separator)+"go-build") {
		return nil, errors.New("this program is a temporary build of `go run`: install cclake first")
	}
	installed, _ := Find(ctx) // a scheduler that cannot be asked fails below if it is s
	if err := s.Install(ctx, job); err != nil {
		return nil, fmt.Errorf("install the job with %s: %w", s.Name(), err)
	}
	return installed, remove(ctx, installed, s)
}

// Remove takes the installed jobs away, and returns them.
func Remove(ctx context.Context) ([]Installation, error) {
	installed, err := Find(ctx)
	if len(installed) == 0 {
		return nil, err
	}
	return installed, remove(ctx, installed, nil)
}

func remove(ctx context.Context, installed []Installation, kept Scheduler) error {
	for _, job := range installed {
		if job.Scheduler == kept {
			continue
		}
		if err := job.Remove(ctx); err != nil {
			return fmt.Errorf("remove the job from %s: %w", job.Name(), err)
		}
	}
	return nil
}

// IsInstalledFor reports whether a job takes snapshots into an archive.
func IsInstalledFor(ctx context.Context, archive string) bool {
	installed, _ := Find(ctx)
	return slices.ContainsFunc(installed, func(job Installation) bool { return job.Has("--archive", archive) })
}
