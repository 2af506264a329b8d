package lake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/githistory"
	"github.com/cclake/cclake/etl/source"
)

// Snapshot is what a snapshot has done.
type Snapshot struct {
	etl.Summary
	Outcome
	Sources []source.Source
	// AddedSources are read from now on, and were not before.
	AddedSources []string
	// Unusable has an error for each source that is away.
	Unusable []error
	Git      []GitHistory
}

// GitHistory is what was archived of a repository's instruction files.
type GitHistory struct {
	Repository      string
	Versions, Added int
	Problem         error
}

// Snapshot records the request's decisions, and archives what is new in the sources.
func (l *Lake) Snapshot(ctx context.Context, r Request) (s Snapshot, err error) {
	if err := l.check(r); err != nil {
		return s, err
	}
	s.Outcome, err = l.change(ctx, etl.Open, func(c *change) error {
		if err := c.decide(ctx, r, &s); err != nil {
			return err
		}
		return c.snapshot(ctx, r, &s)
	})
	return s, err
}

// Decide creates the archive and records the request's decisions, for a job to
// obey. It adds the default places only if this machine has no source yet.
func (l *Lake) Decide(ctx context.Context, r Request) (s Snapshot, err error) {
	if err := cmp.Or(r.requireSources(), l.check(r)); err != nil {
		return s, err
	}
	s.Outcome, err = l.change(ctx, etl.Open, func(c *change) error {
		r.IsUnattended = slices.ContainsFunc(c.writer.Decisions().Sources, r.isOwn)
		if r.IsUnattended && len(r.Sources) == 0 {
			r.Sources = r.ClientSources
		}
		return c.decide(ctx, r, &s)
	})
	return s, err
}

// Repair gives up what cannot be mended, archives again what the sources still
// hold, accepts the losses that remain, and builds all that is derived afresh.
func (l *Lake) Repair(ctx context.Context, r Request) (s Snapshot, err error) {
	r.IsUnattended = true
	if err := l.check(r); err != nil {
		return s, err
	}
	s.Outcome, err = l.change(ctx, etl.OpenChecked, func(c *change) error {
		c.isReusable = func() bool { return false }
		if err := c.writer.Repair(ctx); err != nil {
			return err
		}
		if err := c.decide(ctx, r, &s); err != nil {
			return err
		}
		if err := c.snapshot(ctx, r, &s); err != nil {
			return err
		}
		return c.writer.AcceptLosses(ctx)
	})
	return s, err
}

func (c *change) decide(ctx context.Context, r Request, s *Snapshot) (err error) {
	d := c.writer.Decisions()
	s.AddedSources, err = r.decide(&d)
	if err != nil {
		return err
	}
	if r.Mirror != "" {
		mirror := archive.At(r.Mirror)
		mirror.FS = c.lake.Archive.FS
		if err := mirror.Create(); err != nil {
			return fmt.Errorf("create the mirror: %w", err)
		}
	}
	return c.writer.Decide(ctx, d)
}

func (c *change) snapshot(ctx context.Context, r Request, s *Snapshot) (err error) {
	options, unusable := c.lake.Options(r, c.writer.Decisions())
	s.Sources, s.Unusable = options.Sources, unusable
	options.FoundChanges = func() { c.startDraft(ctx) }
	c.stamp.SnapshotAt = time.Now()
	s.Summary, err = c.writer.Snapshot(ctx, options)
	if err != nil {
		return err
	}
	c.summary.SkippedFiles = len(s.Skipped) + len(unusable)
	for _, repository := range r.Repositories {
		versions, problem := githistory.Read(ctx, repository)
		added := 0
		if len(versions) > 0 {
			added, err = c.writer.AddGitHistory(ctx, r.MachineName(), versions)
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		s.Git = append(s.Git, GitHistory{repository, len(versions), added, problem})
	}
	return nil
}

// GitProblem names the repositories that could not be read.
func (s Snapshot) GitProblem() (err error) {
	for _, git := range s.Git {
		if git.Problem != nil {
			err = errors.Join(err, fmt.Errorf("--git-history: %w", git.Problem))
		}
	}
	return err
}
