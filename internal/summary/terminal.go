package summary

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/explain"
	"github.com/cclake/cclake/internal/render"
)

const barWidth, dollarsWidth, mostWidth = 12, 11, 100

var riskNotes = map[string]string{"none": "no risk", "quality": "quality risk"}

// A screen is the summary's text for a terminal, as it grows.
type screen struct {
	strings.Builder
	width    int
	isStyled bool
	totalUSD float64
}

// Terminal lays out a summary that has totals on one screen, so many cells wide.
func Terminal(s *ask.Summary, width int, isStyled bool) string {
	out := &screen{width: min(max(width, 50), mostWidth), isStyled: isStyled}
	if s.Totals.CostUSD != nil {
		out.totalUSD = *s.Totals.CostUSD
	}
	out.heading(Title(s.Totals))
	for _, sentence := range Headlines(s.Totals) {
		out.WriteString(strings.Join(render.Wrap(sentence, out.width), "\n") + "\n")
	}
	section(out, "Projects", s.Projects, func(p ask.ProjectCost) { out.part(folder(p.Project), p.CostUSD) })
	section(out, "Sessions", s.Sessions, func(one ask.SessionCost) {
		out.part(fmt.Sprintf("%s  %s  %s", shortID(one.SessionID), folder(one.Project), cmp.Or(one.Title, one.StartedAt.Format(render.MinuteLayout))), one.CostUSD)
	})
	section(out, "Pull requests", s.PullRequests, func(p ask.PullRequestCost) { out.part(p.PullRequest, p.CostUSD) })
	section(out, "Where the money went", s.Causes, func(c ask.CauseCost) { out.part(explain.SourceName(c.Source), c.CostUSD) })
	section(out, "What has changed", s.Changes, func(c ask.Change) {
		out.line(fmt.Sprintf("%v  %s", c.Day, c.Change), c.MonthlyUSD, "a month")
		out.WriteString("    " + render.Shortened(Where(c)+"; cause: "+c.Cause, out.width-4) + "\n")
	})
	section(out, "What to change (cclake savings says how)", s.Savings, func(saving ask.Saving) {
		out.line(saving.Change, saving.SavingUSD, cmp.Or(riskNotes[saving.Risk], saving.Risk))
	})
	return out.String()
}

func section[T any](out *screen, title string, rows []T, write func(T)) {
	if len(rows) > 0 {
		out.WriteString("\n")
		out.heading(title)
	}
	for _, row := range rows {
		write(row)
	}
}

func (s *screen) heading(text string) {
	if s.isStyled {
		text = render.Bold(text)
	}
	s.WriteString(text + "\n")
}

// part writes a part of the period's cost, with a bar of its share.
func (s *screen) part(name string, usd *float64) {
	bar := ""
	if usd != nil {
		bar = render.Bar(*usd/s.totalUSD, barWidth)
	}
	s.line(name, usd, bar)
}

func (s *screen) line(text string, usd *float64, note string) {
	room := s.width - 2 - dollarsWidth - 2 - barWidth
	line := fmt.Sprintf("  %s%*s  %s", render.Padded(render.Shortened(text, room), room), dollarsWidth, dollars(usd), note)
	s.WriteString(strings.TrimRight(line, " ") + "\n")
}
