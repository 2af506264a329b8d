package lake

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/internal/config"
)

// Request asks for a snapshot. What its settings give as flags is a decision,
// which the archive remembers and every later snapshot obeys.
type Request struct {
	config.Settings
	// IsUnattended is for a run that nobody typed: the job, a hook, a server,
	// --fresh. It reads only the sources that are remembered, if any are.
	IsUnattended bool
	// MustExist keeps it from starting a new archive where a disk is unplugged.
	MustExist bool
	// Repositories have their past instruction files archived too.
	Repositories []string

	// Progress and Sizes are those of etl.Options.
	Progress func(done, total int64)
	Sizes    etl.Sizes
}

// HasDecisions reports whether the request gives the archive something to remember.
func (r Request) HasDecisions() bool {
	return len(slices.Concat(r.Sources, r.DroppedSources, r.Excludes, r.Includes)) > 0 || r.Mirror != "" || r.DropsMirror
}

// RequestError is a mistake in a request, which its author can mend.
type RequestError struct{ error }

func (e RequestError) Unwrap() error { return e.error }

// Require fails unless the archive exists.
func (l *Lake) Require() error {
	if err := l.Archive.CheckFolder(); err != nil {
		return err
	}
	if !l.Archive.Exists() {
		return fmt.Errorf("there is no archive in %s: if its disk is away, plug it in; else run cclake snapshot, or name another with --archive", l.Archive.Dir)
	}
	return nil
}

// check finds what is wrong with a request before anything is written.
func (l *Lake) check(r Request) error {
	if r.MustExist {
		if err := l.Require(); err != nil {
			return err
		}
	}
	if r.Mirror != "" {
		if r.DropsMirror || l.Archive.IsAt(r.Mirror) {
			return RequestError{errors.New("--mirror takes a folder other than the archive's, and no --drop-mirror")}
		}
		if err := archive.At(r.Mirror).CheckFolder(); err != nil {
			return err
		}
	}
	if !l.Archive.Exists() {
		if _, err := r.decide(&etl.Decisions{}); err != nil {
			return err
		}
	}
	if len(r.Sources) == 0 && l.Archive.Exists() {
		return nil
	}
	if options, unusable := l.Options(r, etl.Decisions{}); len(options.Sources) == 0 && len(unusable) > 0 {
		return RequestError{errors.Join(unusable...)}
	}
	return nil
}

// decide adds the request's decisions to d, and returns the sources that are new to it.
func (r Request) decide(d *etl.Decisions) (added []string, err error) {
	for _, pattern := range r.Includes {
		if err := r.include(d, pattern); err != nil {
			return nil, RequestError{err}
		}
	}
	for _, pattern := range r.Excludes {
		if pattern == "" {
			return nil, RequestError{errors.New("--exclude takes a part of a project's path, and this one is empty")}
		}
		d.Exclude(exclude.Rule{Pattern: pattern}.Resolved())
	}
	if r.Mirror != "" || r.DropsMirror {
		d.Mirror = r.Mirror
	}
	if !slices.Contains(d.Machines, r.MachineName()) {
		d.Machines = append(d.Machines, r.MachineName())
	}
	return r.decideSources(d)
}

func (r Request) include(d *etl.Decisions, pattern string) error {
	isLifted := func(rule exclude.Rule) bool { return rule.Is(pattern) }
	if slices.ContainsFunc(r.ListedExcludes, func(listed string) bool { return isLifted(exclude.Rule{Pattern: listed}) }) {
		return fmt.Errorf("--include %s: config.toml keeps that out, so take it from the excludes there", pattern)
	}
	if !slices.ContainsFunc(d.Excludes, isLifted) {
		patterns := []string{"none"}
		if rules := r.rules(*d); len(rules) > 0 {
			patterns = exclude.Patterns(rules)
		}
		return fmt.Errorf("--include %s: name an exclude as it was given, and this archive has %s", pattern, strings.Join(patterns, ", "))
	}
	d.Excludes = slices.DeleteFunc(d.Excludes, isLifted)
	return nil
}

// rules returns the excludes in force on this machine.
func (r Request) rules(d etl.Decisions) (rules []exclude.Rule) {
	for _, pattern := range slices.Concat(r.Excludes, r.ListedExcludes) {
		d.Exclude(exclude.Rule{Pattern: pattern})
	}
	host, _ := os.Hostname() // the name under which format 1 mostly forgot
	names := append([]string{"", r.MachineName(), host}, d.Machines...)
	for _, rule := range d.Excludes {
		if slices.Contains(names, rule.ForgottenBy) {
			rule.Folders = d.ExcludedFolders[rule.Pattern]
			rules = append(rules, rule.Resolved())
		}
	}
	return rules
}

// Options returns what a snapshot would read under a request and the archive's
// decisions. A source that is away is unusable, and does not stop the others.
func (l *Lake) Options(r Request, d etl.Decisions) (options etl.Options, unusable []error) {
	d.Excludes = slices.Clone(d.Excludes)
	options = etl.Options{Excludes: r.rules(d), Skip: []string{l.Archive.Dir, d.Mirror}, Machine: r.MachineName(), Progress: r.Progress, Sizes: r.Sizes}
	options.Sources, unusable = r.sources(d)
	return options, unusable
}
