package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// layers are the series of an area chart, from the bottom. Each is drawn down to
// zero, under those before it, so that no gap shows between them.
type layers []layer

type layer struct {
	ink     ink
	outline []Point
}

func (c Chart) layers() (all layers) {
	xs, spacing := c.places(), c.barSpacing()
	tops := make([]float64, len(xs))
	for i, series := range c.Series {
		sums := series.sums()
		outline := []Point{{xs[0], 0}}
		for j, x := range xs {
			tops[j] += sums[x]
			outline = append(outline, Point{x, tops[j]}, Point{x + spacing, tops[j]})
		}
		all = append(all, layer{series.ink(i), append(outline, Point{xs[len(xs)-1] + spacing, 0})})
	}
	return all
}

func (l layers) DataRange() (xmin, xmax, ymin, ymax float64) { return extent(l[len(l)-1].outline) }

func (l layers) Plot(c draw.Canvas, p *plot.Plot) {
	for _, layer := range slices.Backward(l) {
		c.FillPolygon(layer.ink, project(c, p, layer.outline))
	}
}

// Mark points out an event at some X: with a pin above the data, or else with a line through it.
type Mark struct {
	X float64
	// Name is for the legend, and Text for the tooltip.
	Name, Text string
	IsPin      bool
}

func (m Mark) symbol() string {
	if m.IsPin {
		return "▼"
	}
	return "│"
}

type marks []Mark

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	across, _ := p.Transforms(&c)
	for _, mark := range m {
		x, top := across(mark.X), c.Max.Y
		if mark.IsPin {
			c.FillPolygon(inkFit, []vg.Point{{X: x - 3.5, Y: top + 3}, {X: x + 3.5, Y: top + 3}, {X: x, Y: top - 4}})
		} else {
			c.StrokeLine2(draw.LineStyle{Color: inkFit, Width: 1}, x, c.Min.Y, x, top+3)
		}
	}
}
