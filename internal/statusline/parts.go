package statusline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/render"
)

// A Part is something that the line can show.
type Part struct {
	Name, Help string
	// worth decides what a narrow line keeps: the least goes first.
	worth int
	// text returns a full and a brief wording. The brief one may be left empty, and both are if there is nothing to say.
	text func(facts) (full, brief string)
}

// Parts are all the parts, in their default order.
var Parts = []Part{
	{"model", "the model's name", 0, facts.model},
	{"session", "the session's cost, by the client's own count", 7, facts.session},
	{"today", "today's cost over all sessions", 6, facts.today},
	{"context", "tokens in the context, and their share of the window", 3, facts.context},
	{"next", "what the next request will cost to re-read the context", 1, facts.next},
	{"cache", "until when the cache stays warm, and what coming back later will cost", 2, facts.cache},
	{"limits", "how much of the plan's five-hour and weekly limits is used", 4, facts.limits},
	{"alerts", "a fresh regression, or an archive at risk", alertWorth, facts.alerts},
}

const alertWorth = 5

// cells words the chosen parts. A mistake in the settings shows whatever is chosen.
func (f facts) cells() (cells []cell) {
	chosen, problem := choose(f.Parts)
	for _, part := range chosen {
		if full, brief := part.text(f); full != "" {
			cells = append(cells, cell{text: full, brief: cmp.Or(brief, full), worth: part.worth})
		}
	}
	if problem := cmp.Or(f.Problem, problem); problem != nil {
		cells = append(cells, cell{text: "! " + render.Line(problem.Error()), brief: "! config.toml", worth: alertWorth})
	}
	return cells
}

func choose(names []string) (chosen []Part, problem error) {
	for _, name := range names {
		i := slices.IndexFunc(Parts, func(p Part) bool { return strings.EqualFold(p.Name, strings.TrimSpace(name)) })
		if i < 0 {
			problem = fmt.Errorf("config.toml: statusline has no part %q: see cclake statusline --help", name)
			continue
		}
		chosen = append(chosen, Parts[i])
	}
	if len(chosen) == 0 {
		return Parts, problem
	}
	return chosen, problem
}

func (f facts) model() (full, brief string) {
	return render.Line(cmp.Or(f.payload.Model.DisplayName, f.payload.Model.ID)), ""
}

func (f facts) session() (full, brief string) {
	if total := f.payload.Cost.TotalUSD; total.isSet {
		return render.Dollars(total.value) + " session", render.Dollars(total.value)
	}
	return "", ""
}

func (f facts) today() (full, brief string) {
	usd, isFloor := f.day.total()
	switch {
	case !f.hasSummary && len(f.day.seen) == 0:
		return "", ""
	case isFloor:
		return "≥" + strings.TrimPrefix(render.Dollars(usd), "<") + " today", ""
	}
	return render.Dollars(usd) + " today", ""
}

func (f facts) context() (full, brief string) {
	tokens, percent := f.payload.contextTokens(), f.payload.Context.UsedPercent
	switch {
	case tokens <= 0:
		return "", ""
	case !percent.isSet:
		return thousands(tokens) + " context", thousands(tokens)
	}
	return fmt.Sprintf("%s context (%.0f%%)", thousands(tokens), percent.value), fmt.Sprintf("%s %.0f%%", thousands(tokens), percent.value)
}

// limits leaves out a window that has been reset since, and says when one that is nearly used up will be.
func (f facts) limits() (full, brief string) {
	const nearlyUsed = 90
	var fulls, briefs []string
	add := func(name string, l limit) {
		resetsAt := time.Unix(int64(l.ResetsAt), 0)
		if !l.UsedPercent.isSet || l.ResetsAt > 0 && resetsAt.Before(f.Now) {
			return
		}
		text := fmt.Sprintf("%s %.0f%%", name, l.UsedPercent.value)
		briefs = append(briefs, text)
		if l.ResetsAt > 0 && l.UsedPercent.value >= nearlyUsed {
			text += " until " + f.clock(resetsAt)
		}
		fulls = append(fulls, text)
	}
	add("5h", f.payload.Limits.FiveHours)
	add("7d", f.payload.Limits.SevenDays)
	return strings.Join(fulls, ", "), strings.Join(briefs, " ")
}

// clock gives a time of day. The client does not redraw an idle line, so a countdown would soon be wrong.
func (f facts) clock(t time.Time) string {
	if t.Sub(f.Now) > 20*time.Hour {
		return t.In(f.Now.Location()).Format("Mon 15:04")
	}
	return t.In(f.Now.Location()).Format("15:04")
}

func thousands(tokens int64) string {
	if tokens < 1000 {
		return fmt.Sprint(tokens)
	}
	return fmt.Sprintf("%.0fk", float64(tokens)/1000)
}
