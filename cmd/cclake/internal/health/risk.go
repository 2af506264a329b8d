package health

import (
	"fmt"
	"time"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
)

// Risks has a sentence for each way in which data may be lost.
func (k Keeping) Risks() []string {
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
	return risks
}

// IsOverdue reports whether a scheduled snapshot should have run since the last.
func (k Keeping) IsOverdue(now time.Time) bool {
	const longWeekend = 3 * 24 * time.Hour
	return k.SnapshotAt != nil && now.Sub(*k.SnapshotAt) > longWeekend
}
