package health

import (
	"fmt"
	"time"

	"github.com/cclake/cclake/internal/render"
)

// Risks has a sentence for each way in which data may be lost.
func (k Keeping) Risks(now time.Time) []string {
	risks := []string{}
	if k.ExpiringFiles > 0 {
		risks = append(risks, fmt.Sprintf("At risk: the sweep may delete %s not yet archived, from %s on: run `cclake snapshot`.",
			render.Counted(k.ExpiringFiles, "file"), k.SweepAt.Format(render.MinuteLayout)))
	}
	for _, problems := range [][]string{k.UnreadableFiles, k.SkippedSegments} {
		if len(problems) == 1 {
			risks = append(risks, "At risk: "+problems[0]+".")
		} else if len(problems) > 1 {
			risks = append(risks, fmt.Sprintf("At risk: %s (and %d more; --json lists them).", problems[0], len(problems)-1))
		}
	}
	if k.IsForgetUnfinished {
		risks = append(risks, "A forget has not finished, and its text may still be in the archive: run `cclake snapshot`.")
	}
	if m := k.Mirror; m != nil && m.SyncedAt != nil && IsMirrorStale(*m.SyncedAt, now) {
		risks = append(risks, fmt.Sprintf("At risk: the mirror in %s is %s old: plug it in and run `cclake snapshot`, or end it with --drop-mirror.",
			m.Dir, render.Age(now.Sub(*m.SyncedAt))))
	}
	return risks
}

// IsMirrorStale takes the zero time for no mirror.
func IsMirrorStale(syncedAt, now time.Time) bool {
	const twoWeeks = 14 * 24 * time.Hour
	return !syncedAt.IsZero() && now.Sub(syncedAt) > twoWeeks
}

// IsOverdue reports whether a scheduled snapshot should have run since the last.
func (k Keeping) IsOverdue(now time.Time) bool {
	const longWeekend = 3 * 24 * time.Hour
	return k.SnapshotAt != nil && now.Sub(*k.SnapshotAt) > longWeekend
}
