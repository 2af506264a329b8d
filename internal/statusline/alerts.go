package statusline

import (
	"path/filepath"
	"strings"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/internal/health"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/statusline/store"
)

// alerts names the trouble, and the command that says more or ends it.
func (f facts) alerts() (full, brief string) {
	var fulls, briefs []string
	for _, alert := range []func() (string, string){f.risk, f.regression} {
		if full, brief := alert(); full != "" {
			fulls, briefs = append(fulls, "! "+full), append(briefs, "! "+brief)
		}
	}
	return strings.Join(fulls, separator), strings.Join(briefs, " ")
}

func (f facts) risk() (full, brief string) {
	const atRisk = "archive at risk"
	s := f.summary
	switch {
	case f.Archive == "":
		return "", ""
	case !f.hasSummary && archive.At(f.Archive).Exists():
		return "out of date: run cclake snapshot", "out of date"
	case !f.hasSummary:
		return "no archive: run cclake snapshot", "no archive"
	case s.SkippedFiles+s.SkippedSegments > 0, health.IsMirrorStale(s.MirroredAt, f.Now):
		return atRisk + ": see cclake status", atRisk
	case !s.SnapshotAt.IsZero() && health.IsSweepNear(s.SnapshotAt, f.configDir(), f.payload.Workspace.ProjectDir, f.Now):
		return atRisk + " after " + render.Age(f.Now.Sub(s.SnapshotAt)) + ": run cclake snapshot", atRisk
	}
	return "", ""
}

// configDir is the folder that holds projects/PROJECT/SESSION.jsonl.
func (f facts) configDir() string {
	return filepath.Dir(filepath.Dir(filepath.Dir(f.payload.TranscriptPath)))
}

func (f facts) regression() (full, brief string) {
	r := f.summary.Regression
	if r.Change == "" || !store.IsFresh(r.LastDay, f.Now) {
		return "", ""
	}
	return render.Line(r.Change) + ": see cclake changes", "regression"
}
