package report

import (
	"slices"

	"github.com/cclake/cclake/internal/lake"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/internal/render"
)

// Verification words a verification. The verdict is its Err, so it skips nothing.
func Verification(v lake.Verification) (r Report) {
	if s := v.Repair; s != nil {
		r.Warnings = Decisions(*s).Warnings
		r.sayProblems(v.Before)
		for _, m := range s.Mended {
			if !m.IsWhole {
				r.say("Gave up raw/%s, and kept %d of its %s.", m.Segment, m.Pieces-m.Lost, render.Counted(m.Pieces, "known piece"))
			}
		}
		r.say("Archived %s from the sources, and rebuilt the tables and the catalog.", render.Counted(s.Files, "file"))
		for _, problem := range slices.Concat(s.Unusable, s.Skipped) {
			r.warn("cclake: skipped: %v", problem)
		}
	}
	r.noticeStrays(v.Strays)
	r.list("Lost in part or whole, as a repair has accepted; restore writes what is left:", v.KnownLosses)
	r.sayProblems(v.Findings)
	if v.IsSound() {
		r.say("The archive is sound: %s in %s (%s).", render.Counted(v.Files, "file"), render.Counted(v.Segments, "segment"), render.Bytes(v.Bytes))
	}
	return r
}

func (r *Report) sayProblems(findings etl.Findings) {
	for _, damage := range findings.Damage {
		r.say("%v", damage.Cause)
		r.list("It holds part or all of "+render.Counted(len(damage.Paths), "file")+":", damage.Paths)
	}
	r.list("Incomplete, since a segment with an earlier part is missing or damaged:", findings.Incomplete)
	r.Lines = append(r.Lines, findings.Derived...)
}
