// Package summary words an ask.Summary, and lays it out for a terminal or as Markdown.
package summary

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
)

// Title names the period.
func Title(t *ask.Totals) string { return fmt.Sprintf("Claude Code, %v to %v", t.FirstDay, t.LastDay) }

// Headlines are sentences on the period against the one before, the month and the plan.
func Headlines(t *ask.Totals) []string {
	work := render.Counted(t.Sessions, "session")
	if t.CostUSD == nil {
		return []string{work + ", none of whose requests has a price."}
	}
	cost := dollars(t.CostUSD)
	if t.UnpricedRequests > 0 {
		cost = "At least " + cost
	}
	sentences := []string{cost + " in " + work + comparison(t) + "."}
	if month, err := time.Parse("2006-01", t.Month); err == nil && t.ProjectedUSD != nil {
		sentences = append(sentences, fmt.Sprintf("%s has cost %s so far, and is heading for %s.",
			month.Month(), cmp.Or(dollars(t.MonthUSD), "nothing"), dollars(t.ProjectedUSD)))
	}
	if t.PlanMultiple != nil {
		sentences = append(sentences, planWorth(t))
	}
	return sentences
}

func comparison(t *ask.Totals) string {
	if t.ChangeShare == nil {
		return ""
	}
	direction := "up"
	if *t.ChangeShare < 0 {
		direction = "down"
	}
	return fmt.Sprintf(", %s %.0f%% on the %s before (%s)", direction, 100*math.Abs(*t.ChangeShare), render.Counted(t.Days, "day"), dollars(t.PreviousUSD))
}

func planWorth(t *ask.Totals) string {
	verdict, difference := "saved", *t.CostUSD-*t.PlanPeriodUSD
	if difference < 0 {
		verdict, difference = "lost", -difference
	}
	return fmt.Sprintf("Your $%g plan was worth %.1f× its price: against the API it %s you %s.", *t.PlanUSD, *t.PlanMultiple, verdict, dollars(&difference))
}

// Where says whose work a change is in.
func Where(c ask.Change) string {
	if c.Project == "" {
		return c.AgentType
	}
	return c.AgentType + " in " + folder(c.Project)
}

// folder is the last part of a project's path, which leaves out the user's name.
func folder(project string) string {
	return cmp.Or(project[strings.LastIndexAny(project, `/\`)+1:], project, "no project")
}

func shortID(id string) string { return id[:min(len(id), 8)] }

func dollars(usd *float64) string {
	if usd == nil {
		return ""
	}
	return render.Cell("usd", *usd)
}
