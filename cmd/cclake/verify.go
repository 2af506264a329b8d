package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/lake"
	"github.com/cclake/cclake/etl"
)

func init() { register(groupArchive, newVerifyCommand) }

func newVerifyCommand(a *app) *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check every byte of the archive",
		Long: `Check the hash of every segment, that each file's pieces are complete, that the
tables and the catalog match raw/, and the data checks. The exit status is 1 if
anything is wrong.

--repair moves damaged segments to damaged/, keeps the pieces of them that are
sound, archives again what the sources still hold, and rebuilds the rest. If you
have a backup of raw/, copy the named segments from there first.`,
		Example: `  cclake verify
  cclake verify --repair`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.verify(cmd.Context(), repair) },
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "mend what can be mended")
	a.addSnapshotFlags(cmd)
	return cmd
}

func (a *app) verify(ctx context.Context, repair bool) error {
	l, err := a.existingLake()
	if err != nil {
		return err
	}
	findings, err := l.Verify(ctx)
	if err == nil && repair && !findings.IsSound() {
		a.sayProblems(findings)
		if err = a.repair(ctx, l); err == nil {
			findings, err = l.Verify(ctx)
		}
	}
	if err != nil {
		return err
	}
	a.noticeStrays(findings.Strays)
	a.sayList("Lost in part, as an earlier repair found; restore writes what is left:", findings.KnownLosses)
	if findings.IsSound() {
		a.say("The archive is sound: %s in %s (%s).", counted(findings.Files, "file"), counted(findings.Segments, "segment"), byteSize(findings.Bytes))
		return nil
	}
	a.sayProblems(findings)
	switch {
	case repair:
		return fmt.Errorf("the archive in %s is still not sound", l.Archive.Dir)
	case len(findings.Damage)+len(findings.Incomplete) == 0:
		return fmt.Errorf("raw/ is sound, so nothing is lost: cclake verify --repair rebuilds the rest of %s", l.Archive.Dir)
	}
	return fmt.Errorf("the archive in %s is not sound", l.Archive.Dir)
}

func (a *app) sayProblems(findings etl.Findings) {
	for _, damage := range findings.Damage {
		a.say("%v", damage.Cause)
		a.sayList("It holds part or all of "+counted(len(damage.Paths), "file")+":", damage.Paths)
		if damage.HasTombstone {
			a.say("It holds a tombstone. If that is lost, run the same cclake forget again.")
		}
	}
	a.sayList("Incomplete, since a segment with an earlier part is missing or damaged:", findings.Incomplete)
	for _, problem := range findings.Derived {
		a.say("%s", problem)
	}
}

func (a *app) repair(ctx context.Context, l *lake.Lake) error {
	options, unusable, err := a.passingSnapshotOptions()
	if err != nil {
		return err
	}
	repaired, summary, err := l.Repair(ctx, options)
	if err != nil {
		return err
	}
	for _, r := range repaired {
		a.say("Set raw/%s aside, and kept %d of its %s.", r.Segment, r.Salvaged, counted(r.Pieces, "piece"))
	}
	a.say("Archived %s from the sources, and rebuilt the tables and the catalog.", counted(summary.Files, "file"))
	_ = a.skipped(unusable, summary.Skipped) // the verdict on the archive is the exit status
	return nil
}
