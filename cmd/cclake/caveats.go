package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/schema/catalog"
)

const (
	leastShare      = 0.0005 // what would print as 0.1%
	unpricedEffect  = "so costs leave those out and shares may be missing: see `cclake prices --help`."
	unfinishedCause = "is from responses whose final output token count Claude Code did not log."
)

// costNotices says why the costs in a report are too low, if they are.
func costNotices(c catalog.CostCaveats) (sentences []string) {
	if c.UnpricedRequests > 0 {
		sentences = append(sentences, fmt.Sprintf(
			"No price for %s (%s), "+unpricedEffect,
			strings.Join(c.UnpricedModels, ", "), counted(c.UnpricedRequests, "request")))
	}
	if c.UnfinishedShare >= leastShare {
		sentences = append(sentences, "The true cost may be higher: "+render.Cell("share", c.UnfinishedShare)+" of it "+unfinishedCause)
	}
	return sentences
}

// archiveWarnings says why the catalog may lack what the user expects in it.
func (r *reading) archiveWarnings() (sentences []string) {
	if !r.lake.Archive.Exists() {
		return []string{"There is no archive in " + r.lake.Archive.Dir + " yet: run `cclake snapshot`."}
	}
	stamp := r.lake.Stamp()
	if stamp.SkippedSegments > 0 {
		sentences = append(sentences, "This leaves out "+counted(stamp.SkippedSegments, "segment")+
			" that cannot be read, damaged or of a newer format: run `cclake verify`.")
	}
	if stamp.IsOfAnotherRelease() {
		sentences = append(sentences, prose.Sentence(errOtherRelease.Error()))
	}
	return sentences
}

// archiveNotices adds the archive's age to its warnings.
func (r *reading) archiveNotices() []string {
	at := r.lake.Stamp().SnapshotAt
	if at.IsZero() {
		return r.archiveWarnings()
	}
	return append(r.archiveWarnings(), describeAge(time.Since(at)))
}

func describeAge(age time.Duration) string {
	const day = 24 * time.Hour
	var amount string
	switch {
	case age < time.Minute:
		return "Last snapshot: just now."
	case age < time.Hour:
		amount = counted(int(age/time.Minute), "minute")
	case age < 2*day:
		amount = counted(int(age/time.Hour), "hour")
	default:
		amount = counted(int(age/day), "day")
	}
	return "Last snapshot: " + amount + " ago. --fresh takes one first."
}
