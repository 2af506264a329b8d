package summary

import (
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/explain"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/prose"
)

// Markdown lays out a summary that has totals, to be sent on, and ends with some notes. It leaves
// out the titles of sessions, which are made of prompts, and the files and commands of tool calls.
func Markdown(s *ask.Summary, notes []string) string {
	pieces := []string{"# " + Title(s.Totals), escaped(strings.Join(Headlines(s.Totals), " "))}
	pieces = appendTable(pieces, "Projects", []string{"Project", "Cost"}, s.Projects, func(p ask.ProjectCost) []string {
		return []string{folder(p.Project), dollars(p.CostUSD)}
	})
	pieces = appendTable(pieces, "Sessions", []string{"Session", "Project", "Started", "Cost"}, s.Sessions, func(one ask.SessionCost) []string {
		return []string{shortID(one.SessionID), folder(one.Project), one.StartedAt.Format(render.MinuteLayout), dollars(one.CostUSD)}
	})
	pieces = appendTable(pieces, "Pull requests", []string{"Pull request", "Cost"}, s.PullRequests, func(p ask.PullRequestCost) []string {
		return []string{p.PullRequest, dollars(p.CostUSD)}
	})
	pieces = appendTable(pieces, "Where the money went", []string{"Cause", "Cost"}, s.Causes, func(c ask.CauseCost) []string {
		return []string{explain.SourceName(c.Source), dollars(c.CostUSD)}
	})
	pieces = appendTable(pieces, "What has changed", []string{"Day", "Where", "Change", "Cause", "Cost a month"}, s.Changes, func(c ask.Change) []string {
		return []string{c.Day.String(), Where(c), c.Change, c.Cause, dollars(c.MonthlyUSD)}
	})
	pieces = appendTable(pieces, "What to change", []string{"Change", "Risk", "Saving"}, s.Savings, func(saving ask.Saving) []string {
		return []string{saving.Brief, saving.Risk, dollars(saving.SavingUSD)}
	})
	notes = append([]string{"Costs are API list prices. Savings are estimates, and overlap."}, notes...)
	return strings.Join(append(pieces, "*"+escaped(strings.Join(notes, " "))+"*"), "\n\n") + "\n"
}

// appendTable adds a section, unless it has no rows. Its last column holds dollars.
func appendTable[T any](pieces []string, title string, headings []string, rows []T, cells func(T) []string) []string {
	if len(rows) == 0 {
		return pieces
	}
	rules := make([]string, len(headings))
	for i := range rules {
		rules[i] = prose.MarkdownRule(i == len(rules)-1)
	}
	lines := []string{prose.MarkdownRow(headings), prose.MarkdownRow(rules)}
	for _, row := range rows {
		texts := cells(row)
		for i := range len(texts) - 1 {
			texts[i] = escaped(texts[i])
		}
		lines = append(lines, prose.MarkdownRow(texts))
	}
	return append(pieces, "## "+title, strings.Join(lines, "\n"))
}

func escaped(text string) string { return prose.EscapeMarkdown(render.Line(text)) }
