package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cclake/cclake/cmd/cclake/internal/config"
	"github.com/cclake/cclake/cmd/cclake/internal/schedule"
)

// nightlyJob carries what came from flags and the environment. The rest is left
// to config.toml and the default places, so that a later change there applies.
func (a *app) nightlyJob() (job schedule.Job, err error) {
	settings, err := a.settings()
	if err != nil {
		return job, err
	}
	_, unusable, err := a.snapshotOptions()
	if err != nil {
		return job, err
	} else if len(unusable) > 0 {
		return job, usageError{errors.Join(unusable...)}
	}
	if job.Program, err = programPath(); err != nil {
		return job, err
	}
	job.Args = []string{"snapshot", "--archive", settings.Archive}
	if len(a.flags.Sources) > 0 || os.Getenv("CLAUDE_CONFIG_DIR") != "" {
		for _, dir := range settings.Sources {
			job.Args = append(job.Args, "--source", dir)
		}
	}
	here, err := os.Getwd()
	if err != nil {
		return job, err
	}
	for _, part := range config.ResolveExcludes(a.flags.Excludes, here) {
		job.Args = append(job.Args, "--exclude", part)
	}
	if machine := cmp.Or(a.flags.Machine, os.Getenv("CCLAKE_MACHINE")); machine != "" {
		job.Args = append(job.Args, "--machine", machine)
	}
	job.Args = append(job.Args, "--quiet")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME"} {
		if dir := os.Getenv(name); filepath.IsAbs(dir) {
			job.Env = append(job.Env, schedule.Variable{Name: name, Value: dir})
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
