// Package schedule writes the nightly job for cron, systemd, launchd or Windows' Task
// Scheduler, and installs, finds and removes it. A user has one such job.
package schedule

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cclake/cclake/etl/userinput"
)

// Job is a command that needs nothing from the scheduler's environment.
type Job struct {
	Program string // absolute
	Args    []string
	Env     []Variable
}

// Variable is one of the environment.
type Variable struct{ Name, Value string }

// Check refuses a job that no scheduler's file can hold.
func (j Job) Check() error {
	words := append([]string{j.Program}, j.Args...)
	for _, variable := range j.Env {
		words = append(words, variable.Value)
	}
	for _, word := range words {
		if strings.ContainsFunc(word, unicode.IsControl) || !utf8.ValidString(word) {
			return fmt.Errorf("%s has a character that a scheduler cannot pass on: use another name, or a link to it", userinput.Quote(word))
		}
	}
	return nil
}

// Scheduler is a system's way to run a job every day. Each catches up on a run
// that the machine slept through.
type Scheduler interface {
	// Name is what the user calls it.
	Name() string
	// When says at which times the job runs.
	When() string
	// Text returns what Install would write.
	Text(job Job) string
	// Install adds the job or replaces the installed one, and touches nothing else.
	Install(ctx context.Context, job Job) error
	// Remove takes the installed job away.
	Remove(ctx context.Context) error

	// installed returns the text of the installed job, or "".
	installed(ctx context.Context) (string, error)
	// arguments writes some of a job's arguments as Text does, with what parts
	// each from the next.
	arguments(words ...string) string
	// program reads the program back from the text of a job.
	program(text string) string
}

var schedulers = []Scheduler{cron{}, systemd{}, launchd{}, schtasks{}}

// Names are those that Named knows.
var Names = []string{"cron", "systemd", "launchd", "schtasks"}

// Named returns the scheduler of that name.
func Named(name string) (Scheduler, error) {
	if i := slices.IndexFunc(schedulers, func(s Scheduler) bool { return strings.EqualFold(s.Name(), name) }); i >= 0 {
		return schedulers[i], nil
	}
	return nil, fmt.Errorf("unknown scheduler %q: want one of %s", name, strings.Join(Names, ", "))
}

// Installation is a job as a scheduler has it.
type Installation struct {
	Scheduler
	Content string
}

// Is reports whether this is the given job.
func (i Installation) Is(job Job) bool { return strings.Contains(i.Text(job), i.Content) }

// Has reports whether the job has these arguments in a row.
func (i Installation) Has(arguments ...string) bool {
	return strings.Contains(i.Content, i.arguments(arguments...))
}

// MissingProgram returns the job's program if that is gone, and else "".
func (i Installation) MissingProgram() string {
	if program := i.program(i.Content); program != "" && !isOnPath(program) {
		return program
	}
	return ""
}

// IsOfOldKind reports whether an earlier release installed the job. Such a job
// carries its own sources and excludes, and starts a new archive on an unplugged disk.
func (i Installation) IsOfOldKind() bool { return !i.Has(unattendedFlag) }

func firstGroup(expression *regexp.Regexp, text string) string {
	if match := expression.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// Find returns the installed jobs, and an error for any scheduler that it could not ask.
func Find(ctx context.Context) (found []Installation, err error) {
	for _, s := range schedulers {
		text, problem := s.installed(ctx)
		err = errors.Join(err, problem)
		if text != "" {
			found = append(found, Installation{s, text})
		}
	}
	return found, err
}
