package web

import (
	"cmp"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks/chart"
	"github.com/cclake/cclake/queries"
)

// dayChart stacks each day's cost by model, or over a long time each week's. A bar leads to its own overview.
func (v *visit) dayChart(costs []ask.CostRow) *chart.Chart {
	const mostDays = 120
	c := &chart.Chart{Kind: chart.Bar, Title: "Cost by day", X: chart.Axis{Unit: chart.Time}, Y: chart.Axis{Unit: chart.Dollars}}
	bar := 24 * time.Hour
	if time.Time(costs[len(costs)-1].Day).Sub(time.Time(costs[0].Day)) > mostDays*bar {
		c.Title, bar = "Cost by week", 7*bar
	}
	c.BarSpacing = bar.Seconds()
	for _, cost := range costs {
		if cost.CostUSD != nil {
			start := time.Time(cost.Day).Truncate(bar) // time began on a Monday
			c.Add(strings.TrimPrefix(cost.Model, "claude-"), chart.Point{X: float64(start.Unix()), Y: *cost.CostUSD})
		}
	}
	c.RankSeries() // and so coloured as the list of models is
	c.MergeMinorSeries()
	c.Link = func(x float64) string {
		start := time.Unix(int64(x), 0).UTC()
		return daysAddress(v.filters, table.DayOf(start), table.DayOf(start.Add(bar-time.Second))).String()
	}
	return c
}

// dearest is the first rows of the query projects or models.
func (v *visit) dearest(query string, subject queries.Subject) (rows []outlineRow, err error) {
	const most = 5
	all, err := v.all[ask.CostRow](v.request.For(query, nil))
	for _, row := range all[:min(len(all), most)] {
		name := row.Project
		if subject == queries.ModelSubject {
			name = row.Model
		}
		rows = append(rows, outlineRow{
			Text: cmp.Or(shortPath(name), "unknown"), Cost: render.Cost(row.Cost), Bar: fraction(row.CostUSD, all[0].CostUSD),
			Address: v.textLink(subject, name, v.filters),
		})
	}
	return rows, err
}
