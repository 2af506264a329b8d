// Package report words what the lake has done, for a front end to show.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/internal/lake"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/render"
)

// Report is a result in words.
type Report struct {
	// Lines are the result itself, and Notices are remarks on it.
	Lines, Notices []string
	// Warnings are for even a quiet run to give.
	Warnings []string
	// Skipped has an error for each thing that was passed over.
	Skipped []error
}

func (r *Report) say(format string, args ...any) {
	r.Lines = append(r.Lines, fmt.Sprintf(format, args...))
}

func (r *Report) notice(format string, args ...any) {
	r.Notices = append(r.Notices, fmt.Sprintf(format, args...))
}

func (r *Report) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// list says the beginning of a list under a heading, unless it is empty.
func (r *Report) list(heading string, items []string) {
	const most = 10
	if len(items) > 0 {
		r.say("%s", heading)
	}
	for _, item := range items[:min(len(items), most)] {
		r.say("  %s", item)
	}
	if len(items) > most {
		r.say("  and %d more", len(items)-most)
	}
}

func (r *Report) noticeStrays(names []string) {
	for _, name := range names {
		r.notice("Passed over raw/%s: it looks like a conflict copy or an unfinished transfer.", name)
	}
}

func outcome(o lake.Outcome) (r Report) {
	if o.Adopted != nil {
		r.warn("This archive adopts the decisions that it found: %s. cclake status shows them.", describeDecisions(*o.Adopted))
	}
	for _, m := range o.Mended {
		if m.IsWhole {
			r.warn("raw/%s was damaged or missing, and is mended from %s.", m.Segment, cmp.Or(m.From, "the sources"))
		}
	}
	r.noticeStrays(o.Strays)
	r.Skipped = o.SkippedSegments
	if o.MirrorProblem != nil {
		r.Skipped = append(slices.Clone(r.Skipped), o.MirrorProblem)
	}
	return r
}

func describeDecisions(d etl.Decisions) string {
	var places []string
	for _, s := range d.Sources {
		place := cmp.Or(map[string]string{etl.DefaultPlaces: "the default places", etl.ListedPlaces: "the sources in config.toml"}[s.Place], s.Place)
		if !s.IsDropped && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	var parts []string
	add := func(start string, items ...string) {
		if text := strings.Join(items, ", "); text != "" {
			parts = append(parts, start+text)
		}
	}
	add("it reads ", places...)
	add("it keeps out ", exclude.Patterns(d.Excludes)...)
	add("its mirror is ", d.Mirror)
	return cmp.Or(strings.Join(parts, "; "), "the losses that were accepted")
}

// Decisions words what Decide has done.
func Decisions(s lake.Snapshot) Report {
	r := outcome(s.Outcome)
	for _, dir := range s.AddedSources {
		r.warn("From now on this archive also reads %s. --drop-source takes that back.", dir)
	}
	return r
}

// Snapshot words a snapshot.
func Snapshot(s lake.Snapshot) Report {
	r := Decisions(s)
	r.Lines, r.Skipped = []string{headline(s)}, slices.Concat(s.Unusable, s.Skipped, r.Skipped)
	for _, effect := range s.Excludes {
		if len(effect.Projects) == 0 {
			r.notice("No project so far has %s in its path, so that exclude kept nothing out.", userinput.Quote(effect.Pattern))
		} else {
			r.notice("%s keeps out %s.", userinput.Quote(effect.Pattern), strings.Join(effect.Projects, ", "))
		}
	}
	if s.Mirror != nil && !s.Mirror.IsPresent {
		r.notice("The mirror in %s is away, and gets this when it is back.", s.Mirror.Dir)
	}
	for _, git := range s.Git {
		switch {
		case git.Problem != nil:
		case git.Versions == 0:
			r.say("No commit of %s has an instruction file.", git.Repository)
		default:
			r.say("Archived %s of the instruction files in %s.", render.Counted(git.Added, "new version"), git.Repository)
		}
	}
	return r
}

func headline(s lake.Snapshot) string {
	var line string
	switch {
	case len(s.Sources) == 0:
		line = "This archive has no source here. Name one with cclake snapshot --source."
	case s.FilesFound == 0:
		places := make([]string, len(s.Sources))
		for i, from := range s.Sources {
			places[i] = from.Dir
		}
		line = "No transcripts in " + strings.Join(places, " or ") + ". Name another folder with --source."
	case s.Files == 0:
		line = "Nothing new in " + render.Counted(s.FilesFound, "file") + "."
	default:
		line = fmt.Sprintf("Archived %s from %s into %s: %s.", render.Bytes(s.Bytes), render.Counted(s.Files, "file"),
			render.Bytes(s.StoredBytes), render.Counted(max(s.AddedRequests, 0), "new request"))
	}
	if s.Files == 0 && s.AddedRequests > 0 {
		line += " The catalog gained " + render.Counted(s.AddedRequests, "request") + " from raw/."
	}
	if s.Excluded > 0 {
		line += " " + render.Counted(s.Excluded, "file") + " excluded."
	}
	if s.UnreadLines > 0 {
		line += " " + render.Counted(s.UnreadLines, "unreadable line") + " kept (see the view unread_lines)."
	}
	return line
}

// Merge words a merge.
func Merge(m lake.Merge) Report {
	r := outcome(m.Outcome)
	if m.Added == 0 {
		r.say("Nothing new in %s.", m.Dir)
	} else {
		r.say("Merged %s: %s.", render.Counted(m.Added, "segment"), render.Counted(max(m.AddedRequests, 0), "new request"))
	}
	if m.IsFirst {
		r.notice("This new archive has none of that one's sources and excludes. To go on in its place, begin with a copy of its raw/.")
	}
	for _, problem := range m.Unsound {
		r.Skipped = append(r.Skipped, fmt.Errorf("in %s, %w", m.Dir, problem))
	}
	return r
}

// Restore words a restore.
func Restore(x lake.Restore) (r Report) {
	r.say("Restored %s (%s) to %s.", render.Counted(x.Files, "file"), render.Bytes(x.Bytes), x.Dir)
	for _, path := range x.Existing {
		r.notice("Left as it is: %s exists.", path)
	}
	if x.Redacted > 0 {
		r.notice("What was forgotten is filler in %s.", render.Counted(x.Redacted, "file"))
	}
	if x.WithOtherVersions > 0 {
		r.notice("Other versions of %s hold more; --all-versions writes them too.", render.Counted(x.WithOtherVersions, "file"))
	}
	r.Skipped = slices.Concat(x.SkippedSegments, x.Failed)
	return r
}
