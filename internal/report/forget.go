package report

import (
	"fmt"
	"slices"

	"github.com/cclake/cclake/internal/lake"

	"github.com/cclake/cclake/internal/render"
)

// Erasure words a plan, for the user to confirm.
func Erasure(plan lake.Erasure) (r Report) {
	if len(plan.Secrets) > 0 {
		var files []string
		for _, m := range plan.Matches {
			files = append(files, m.Path+": "+erasedOf(m))
		}
		r.list("The text is in "+render.Counted(len(files), "archived file")+":", files)
		if len(files) == 0 {
			r.say("The text is in no archived file.")
		}
		r.say("Whatever holds it is also erased when a later snapshot or merge brings it.")
		return r
	}
	for _, project := range plan.ChosenProjects { // every one, since a part of a path can match many
		r.say("The project %s, with its memory so far. Later sessions are kept, unless you --exclude it.", project)
	}
	r.list(fmt.Sprintf("%s, with %s (%s) in the archive:",
		render.Counted(len(plan.Sessions), "session"), render.Counted(plan.Archived.Files, "file"), render.Bytes(plan.Archived.Bytes)), plan.Described)
	r.list("The copies of those lines in forks:", plan.Forks)
	r.list("Not the sessions that they were forked from, which keep all their text:", plan.Origins)
	r.list("Not these projects, whose names only have that as a part:", plan.Spared)
	return r
}

// Forget words a forget that has ended.
func Forget(f lake.Forget) Report {
	r := outcome(f.Outcome)
	r.Notices = nil // the strays are among what is not erased
	r.say("Erased. Costs and token counts are as they were.")
	r.say("cclake cannot reach any backup, export or synced copy of the archive, nor Claude Code's own files.")
	r.list("These files of Claude Code's still hold the text:", f.Plan.ClientCopies)
	r.Skipped = slices.Concat(f.Plan.Unread, r.Skipped, f.Unerased)
	return r
}

// Unfinished says how a forget stands that has failed or was interrupted.
func Unfinished(f lake.Forget) string {
	if f.IsOnRecord {
		return "The forget is on record and will go on: the next cclake snapshot finishes erasing."
	}
	return "Nothing was erased yet: run the same command again."
}

func erasedOf(m lake.Match) string {
	switch {
	case m.Lines > 0:
		return render.Counted(m.Lines, "line")
	case m.IsInName:
		return "that part of its name"
	}
	return "all of it"
}
