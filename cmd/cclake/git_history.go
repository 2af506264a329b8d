package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/githistory"
)

// snapshotWithGitHistory is a snapshot that also archives the past instruction
// files of some repositories. One that cannot be read does not stop the rest.
func (a *app) snapshotWithGitHistory(ctx context.Context, report func(line string), repositories []string) error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	var more []func(*etl.Writer) error
	var lines []string
	var unread []error
	for _, repository := range repositories {
		versions, err := githistory.Read(ctx, repository)
		switch {
		case err != nil:
			unread = append(unread, fmt.Errorf("--git-history: %w", err))
		case len(versions) == 0:
			lines = append(lines, fmt.Sprintf("No commit of %s has an instruction file.", repository))
		default:
			more = append(more, func(w *etl.Writer) error {
				added, err := w.AddGitHistory(ctx, settings.Machine, versions)
				lines = append(lines, fmt.Sprintf("Archived %s of the instruction files in %s.", counted(added, "new version"), repository))
				return err
			})
		}
	}

	err = a.snapshot(ctx, a.snapshotOptions, report, more...)
	if err != nil && !errors.Is(err, errSkipped) {
		return err
	}
	if report != nil {
		for _, line := range lines {
			report(render.Line(line))
		}
	}
	if len(unread) > 0 {
		return errors.Join(unread...)
	}
	return err
}
