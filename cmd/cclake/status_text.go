package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/cclake/cclake/cmd/cclake/internal/health"
	"github.com/cclake/cclake/cmd/cclake/internal/render"
)

func (a *app) printStatus(s status) {
	line := func(label, format string, args ...any) { a.say("%-17s %s", label, fmt.Sprintf(format, args...)) }
	line("Archive", "%s", s.Archive)
	line("Last snapshot", "%s", s.lastSnapshot())
	if s.History == nil {
		line("History", "unknown: %s", s.CatalogProblem)
	} else if s.FirstRequestAt != nil {
		line("History", "%s to %s: %s, %s", s.FirstRequestAt.Format(time.DateOnly), s.LastRequestAt.Format(time.DateOnly),
			counted(s.Sessions, "session"), counted(s.Requests, "request"))
	}
	if s.ArchivedFiles > 0 {
		line("Size", "%s, stored in %s", fileAmount(s.ArchivedFiles, s.ArchivedBytes), byteSize(s.StoredBytes))
		line("Only here", "%s", fileAmount(s.OnlyArchivedFiles, s.OnlyArchivedBytes))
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
		for _, budget := range s.Budgets {
			line("Budget", "%s", describeBudget(budget))
		}
	}
	line("Nightly run", "%s", s.nightlyRemark)
	for _, source := range s.Sources {
		if source.Problem != "" {
			a.notice("cclake: %s", source.Problem)
		}
	}
}

func (s status) lastSnapshot() string {
	switch {
	case s.SnapshotAt != nil:
		return s.SnapshotAt.Format(render.MinuteLayout)
	case s.ArchivedFiles > 0:
		return "unknown: run `cclake snapshot`"
	}
	return "none yet: run `cclake snapshot`"
}

func (s status) backlog() string {
	amount := fileAmount(s.PendingFiles, s.PendingBytes)
	if len(s.UnreadableFiles) > 0 {
		if s.PendingFiles == 0 {
			return "unknown: " + counted(len(s.UnreadableFiles), "path") + " cannot be read"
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

func (s status) passedBudgets(hasBudgets bool) (sentences []string) {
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

func describeBudget(b health.Budget) string {
	text := fmt.Sprintf("%s of %s ", render.Cell("usd", b.SpentUSD), render.Cell("usd", b.LimitUSD))
	if b.UnpricedRequests > 0 {
		text = "at least " + text
	}
	if b.Period == health.Day {
		return text + "today"
	}
	return text + "this " + string(b.Period)
}

func fileAmount(files int, bytes int64) string {
	if files == 0 {
		return "nothing"
	}
	return byteSize(bytes) + " in " + counted(files, "file")
}

func firstFew(names []string) string {
	const few = 4
	if len(names) <= few+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}
