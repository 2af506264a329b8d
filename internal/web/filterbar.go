package web

import (
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// A filterBar is the form at the top of every page.
type filterBar struct {
	// Rest is the page's address, without what the form's own fields send.
	Rest         address
	Periods      []link
	Days         string
	Since, Until string
	Menus        []menu
	// Chips are the filters without a menu. Each leads to the page without it.
	Chips []link
}

type link struct {
	Text      string
	Address   address
	IsCurrent bool
}

type menu struct {
	Name, Any string
	Options   []option
	IsSet     bool
}

type option struct {
	Value, Text string
	IsSelected  bool
}

// filterBar narrows the page at some address.
func (v *visit) filterBar(page address) filterBar {
	page = page.Without(pageParam, beforeParam, partParam)
	bar := filterBar{Rest: page.Without("since", "until", "project", "model", "machine"), Days: describeDays(v.first, v.last)}
	for _, preset := range [][2]string{{"7", "7d"}, {defaultPeriod, "30d"}, {"90", "90d"}, {allDays, "All"}} {
		bar.Periods = append(bar.Periods, link{preset[1], page.Without("since", "until").With(periodParam, preset[0]), preset[0] == v.period()})
	}
	if v.period() != allDays && v.first == (table.Day{}) && v.last == (table.Day{}) { // they could not be worked out
		bar.Days = "Dates"
	}
	if v.period() == "" {
		bar.Since, bar.Until = dayValue(v.first), dayValue(v.last)
	}

	choices := v.choices()
	var projects []string
	for _, project := range choices.Projects {
		projects = append(projects, projectFilter(project))
	}
	bar.Menus = []menu{
		v.menu("project", "All projects", projects, shortPath),
		v.menu("model", "All models", choices.Models, strings.Clone),
		v.menu("machine", "All machines", choices.Machines, strings.Clone),
	}
	for _, filter := range queries.Filters() {
		if values := v.filters.values[filter.Flag]; len(values) > 0 && bar.Rest.values.Has(filter.Flag) {
			bar.Chips = append(bar.Chips, link{Text: filter.Flag + ": " + strings.Join(values, ", "), Address: page.Without(filter.Flag)})
		}
	}
	return bar
}

// choices are none if the catalog cannot be read, since the page that says so needs its bar too.
func (v *visit) choices() ask.Choices {
	choices, _ := v.remember("choices", func() (ask.Choices, error) {
		choices, err := v.Reader.Choices(v.ctx)
		limitHeap(choices.Requests)
		return choices, err
	})
	return choices
}

func (v *visit) menu(name, anyText string, values []string, word func(string) string) menu {
	chosen := v.filters.values.Get(name)
	m := menu{Name: name, Any: anyText, IsSet: chosen != ""}
	if m.IsSet && !slices.Contains(values, chosen) {
		values = append([]string{chosen}, values...)
	}
	for _, value := range values {
		m.Options = append(m.Options, option{value, word(value), value == chosen})
	}
	return m
}

func dayValue(day table.Day) string {
	if day == (table.Day{}) {
		return ""
	}
	return day.String()
}

// projectFilter ends in a slash, so that /work/shop does not select /work/shopping too.
func projectFilter(project string) string { return strings.TrimRight(project, `/\`) + "/" }

// shortPath keeps the end of a path, which says most.
func shortPath(path string) string {
	const kept = 2
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	if len(parts) <= kept {
		return path
	}
	return strings.Join(parts[len(parts)-kept:], "/")
}
