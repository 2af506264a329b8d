package chart

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// columns are links that lie over the data, at the full height, so that a small bar is as easy to hit as a large one.
type columns []column

type column struct {
	left, right      float64
	address, tooltip string
}

func (c Chart) columns() (all columns) {
	if c.Link == nil {
		return nil
	}
	var sums []map[float64]float64
	for _, series := range c.Series {
		sums = append(sums, series.sums())
	}
	spacing := c.barSpacing()
	for _, x := range c.places() {
		left := x
		if c.Kind == Bar {
			left -= spacing / 2
		}
		all = append(all, column{left, left + spacing, c.Link(x), c.tooltip(x, sums)})
	}
	return all
}

// tooltip gives the total at some X, its parts from the top, and its marks.
func (c Chart) tooltip(x float64, sums []map[float64]float64) string {
	var total float64
	var lines []string
	for i, series := range slices.Backward(c.Series) {
		if total += sums[i][x]; sums[i][x] != 0 && series.Name != "" {
			lines = append(lines, series.Name+": "+c.Y.format(sums[i][x], 3))
		}
	}
	for _, mark := range c.Marks {
		if mark.X == x {
			lines = append(lines, mark.Text)
		}
	}
	heading := strings.TrimSpace(fmt.Sprintf("%s %s: %s %s", c.X.Label, c.X.format(x, 10), c.Y.format(total, 3), c.Y.Label))
	return strings.Join(append([]string{heading}, lines...), "\n")
}

func (all columns) Plot(c draw.Canvas, p *plot.Plot) {
	const mostTabStops = 62
	var attributes string
	if len(all) > mostTabStops {
		attributes = ` tabindex="-1"`
	}
	across, _ := p.Transforms(&c)
	out := surface(c)
	for _, column := range all {
		fmt.Fprintf(out, `<a href="%s"%s><title>%s</title><rect class="column" x="%.1f" y="%.1f" width="%.1f" height="%.1f"/></a>`,
			html.EscapeString(column.address), attributes, html.EscapeString(column.tooltip),
			across(column.left), out.height-c.Max.Y, across(column.right)-across(column.left), c.Max.Y-c.Min.Y)
	}
}
