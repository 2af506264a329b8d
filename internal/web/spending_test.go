package web

import (
	"testing"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/table"
)

func TestALongPeriodIsDrawnByWeek(t *testing.T) {
	var costs []ask.CostRow
	for _, month := range []time.Month{time.January, time.July} {
		cost := ask.CostRow{Day: table.DayOf(time.Date(2026, month, 1, 0, 0, 0, 0, time.UTC))}
		cost.CostUSD = new(1.0)
		costs = append(costs, cost)
	}
	c := (&visit{}).dayChart(costs)
	if got := c.Link(c.Series[0].Points[1].X); c.Title != "Cost by week" || got != "?since=2026-06-29&until=2026-07-05" {
		t.Errorf("%s leads to %s", c.Title, got)
	}
}
