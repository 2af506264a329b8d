package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/render"
)

// Line is a line of the status. One that goes on from the line before has no Label.
type Line struct{ Label, Text string }

// Lines words the status, but for its alarms.
func (s Status) Lines() (lines []Line) {
	line := func(label, format string, args ...any) {
		lines = append(lines, Line{label, fmt.Sprintf(format, args...)})
	}
	line("Archive", "%s", s.Archive)
	line("Last snapshot", "%s", s.lastSnapshot())
	lines = append(lines, s.decisionLines()...)
	if s.History == nil {
		line("History", "unknown: %s", s.CatalogProblem)
	} else if s.FirstRequestAt != nil {
		line("History", "%s to %s: %s, %s", s.FirstRequestAt.Format(time.DateOnly), s.LastRequestAt.Format(time.DateOnly),
			render.Counted(s.Sessions, "session"), render.Counted(s.Requests, "request"))
	}
	if s.ArchivedFiles > 0 {
		line("Size", "%s, stored in %s", fileAmount(s.ArchivedFiles, s.ArchivedBytes), render.Bytes(s.StoredBytes))
		line("Only here", "%s", fileAmount(s.OnlyArchivedFiles, s.OnlyArchivedBytes))
	}
	if s.CheckedAt != nil {
		line("Last checked", "every byte since %s", s.CheckedAt.Format(render.MinuteLayout))
	}
	line("Not archived yet", "%s", s.backlog())
	if s.History != nil {
		if s.UnreadLines > 0 {
			line("Unreadable lines", "%s, kept as they are: see the view unread_lines", render.Cell("count", s.UnreadLines))
		}
		if len(s.UnknownLineTypes) > 0 {
			line("Unknown lines", "%s: see the view unknown_line_types", firstFew(s.UnknownLineTypes))
		}
		if len(s.UnpricedModels) > 0 {
			line("Unpriced models", "%s", firstFew(s.UnpricedModels))
		}
		if len(s.ChangedPrices) > 0 {
			line("Changed prices", "%s, by Claude Code's own totals: upgrade cclake, or see `cclake prices --help`", firstFew(s.ChangedPrices))
		}
		if r := s.Regression; r != nil {
			line("Dearer", "%s since %v, about %s a month; cause: %s", r.Change, r.Day, render.Cell("usd", r.MonthlyUSD), r.Cause)
		}
		for _, budget := range s.Budgets {
			line("Budget", "%s", describeBudget(budget))
		}
	}
	line("Nightly run", "%s", s.nightlyRemark)
	return append(lines, s.pluginLines()...)
}

// decisionLines say what the archive reads, keeps out and is copied to.
func (s Status) decisionLines() (lines []Line) {
	add := func(label, text string) {
		if slices.ContainsFunc(lines, func(l Line) bool { return l.Label == label }) {
			label = ""
		}
		lines = append(lines, Line{label, text})
	}
	const mostSources = 4 // the desktop app has one for each task
	for i, source := range s.Sources {
		if i < mostSources || source.Problem != "" {
			add("Sources", source.describe())
		}
	}
	if len(s.Sources) > mostSources {
		add("Sources", fmt.Sprintf("%d in all; --json lists them", len(s.Sources)))
	}
	if len(s.UnreadSources) > 0 {
		add("Not read", firstFew(s.UnreadSources)+": add one with `cclake snapshot --source`")
	}
	if len(s.Links) > 0 {
		add("Links", firstFew(s.Links)+": followed only to transcripts")
	}
	for _, effect := range s.Excludes {
		add("Kept out", fmt.Sprintf("%s: %s", userinput.Quote(effect.Pattern), cmp.Or(strings.Join(effect.Projects, ", "), "matches no project")))
	}
	if m := s.Mirror; m != nil {
		text := m.Dir
		if m.SyncedAt != nil {
			text += ", as of " + m.SyncedAt.Format(render.MinuteLayout)
		}
		if !m.IsPresent {
			text += ", now away"
		}
		add("Mirror", text)
	}
	return lines
}

func (r Retention) describe() string {
	switch {
	case r.Problem != "":
		return r.Dir + ": " + r.Problem
	case r.Days == 0:
		return r.Dir + ", not swept while cleanupPeriodDays is invalid in " + r.SetBy
	case r.SetBy != "":
		return r.Dir + ", swept after " + render.Counted(r.Days, "day") + " by " + r.SetBy
	}
	return r.Dir
}

func (s Status) lastSnapshot() string {
	switch {
	case s.SnapshotAt != nil:
		return s.SnapshotAt.Format(render.MinuteLayout)
	case s.ArchivedFiles > 0:
		return "unknown: run `cclake snapshot`"
	}
	return "none yet: run `cclake snapshot`"
}

func (s Status) backlog() string {
	amount := fileAmount(s.PendingFiles, s.PendingBytes)
	if len(s.UnreadableFiles) > 0 {
		if s.PendingFiles == 0 {
			return "unknown: " + render.Counted(len(s.UnreadableFiles), "path") + " cannot be read"
		}
		amount = "at least " + amount
	}
	switch {
	case len(s.Sources) == 0:
		return "nothing: no transcripts were found (see --source)"
	case s.SweepAt == nil:
		return amount
	case s.SweepAt.After(s.now):
		return amount + ", safe from the sweep until " + s.SweepAt.Format(render.MinuteLayout)
	}
	return amount + ", due to be swept when Claude Code next starts"
}

func (s Status) passedBudgets(hasBudgets bool) (sentences []string) {
	if s.History == nil {
		if hasBudgets {
			sentences = append(sentences, "The budget cannot be checked: "+s.CatalogProblem+".")
		}
		return sentences
	}
	for _, budget := range s.Budgets {
		if budget.IsPassed {
			sentences = append(sentences, "Over budget: "+describeBudget(budget)+".")
		}
	}
	return sentences
}

func describeBudget(b Budget) string {
	text := fmt.Sprintf("%s of %s ", render.Cell("usd", b.SpentUSD), render.Cell("usd", b.LimitUSD))
	if b.UnpricedRequests > 0 {
		text = "at least " + text
	}
	if b.Period == Day {
		return text + "today"
	}
	return text + "this " + string(b.Period)
}

func fileAmount(files int, bytes int64) string {
	if files == 0 {
		return "nothing"
	}
	return render.Bytes(bytes) + " in " + render.Counted(files, "file")
}

func firstFew(names []string) string {
	const few = 4
	if len(names) <= few+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
