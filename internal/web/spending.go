package web

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks/chart"
	"github.com/cclake/cclake/queries"
)

// dayChart stacks each day's cost by model. A day leads to its own overview.
func (v *visit) dayChart(costs []ask.DayCost) *chart.Chart {
	c := &chart.Chart{Kind: chart.Bar, Title: "Cost by day", X: chart.Axis{Unit: chart.Time}, Y: chart.Axis{Unit: chart.Dollars}}
	for _, cost := range costs {
		if cost.CostUSD != nil {
			c.Add(strings.TrimPrefix(cost.Model, "claude-"), chart.Point{X: float64(time.Time(cost.Day).Unix()), Y: *cost.CostUSD})
		}
	}
	c.MergeMinorSeries()
	c.Link = func(x float64) string {
		day := table.DayOf(time.Unix(int64(x), 0).UTC())
		return daysAddress(v.filters, day, day).String()
	}
	return c
}

// dearest ranks the projects or the models.
func (v *visit) dearest(costs []ask.DayCost, subject queries.Subject, nameOf func(ask.DayCost) string) (rows []outlineRow) {
	const most = 5
	sums := map[string]conversation.Cost{}
	for _, cost := range costs {
		sums[nameOf(cost)] = sums[nameOf(cost)].Plus(cost.Cost)
	}
	names := slices.SortedFunc(maps.Keys(sums), func(a, b string) int { return cmp.Or(cmp.Compare(usd(sums[b]), usd(sums[a])), cmp.Compare(a, b)) })
	for _, name := range names[:min(len(names), most)] {
		rows = append(rows, outlineRow{
			Text: shortPath(name), Cost: render.Cost(sums[name]), Bar: fraction(usd(sums[name]), usd(sums[names[0]])),
			Address: v.textLink(subject, name, v.filters),
		})
	}
	return rows
}
