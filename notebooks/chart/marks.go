package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// grid rules the axis of values: upright lines if true, else level ones.
type grid bool

func (upright grid) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	style := draw.LineStyle{Color: inkGrid, Width: 1}
	if upright {
		for _, tick := range p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max) {
			c.StrokeLine2(style, x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
		}
		return
	}
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		c.StrokeLine2(style, c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
	}
}

type dots []Series

func (d dots) DataRange() (xmin, xmax, ymin, ymax float64) {
	var all []Point
	for _, series := range d {
		all = append(all, series.Points...)
	}
	xmin, xmax, ymin, ymax = extent(all)
	margin := (xmax - xmin) / 60
	return xmin - margin, xmax + margin, ymin, ymax
}

func (d dots) Plot(c draw.Canvas, p *plot.Plot) {
	for i, series := range d {
		surface(c).dots(seriesInk(i), project(c, p, series.Points))
	}
}

type lines []Series

func (l lines) DataRange() (xmin, xmax, ymin, ymax float64) { return dots(l).DataRange() }

func (l lines) Plot(c draw.Canvas, p *plot.Plot) {
	const fewPoints = 16 // a short series shows where its points are
	for i, series := range l {
		points := project(c, p, series.Points)
		slices.SortStableFunc(points, func(a, b vg.Point) int { return cmp.Compare(a.X, b.X) })
		c.StrokeLines(draw.LineStyle{Color: seriesInk(i), Width: 2}, points)
		if len(points) <= fewPoints {
			surface(c).dots(seriesInk(i), points)
		}
	}
}

// A band is a fitted line inside its interval.
type band []Estimate

func (b band) shapes() (line, outline []Point) {
	for _, e := range b {
		line = append(line, Point{e.X, e.Y})
		outline = append(outline, Point{e.X, e.High})
	}
	for _, e := range slices.Backward(b) {
		outline = append(outline, Point{e.X, e.Low})
	}
	return line, outline
}

func (b band) DataRange() (xmin, xmax, ymin, ymax float64) {
	_, outline := b.shapes()
	return extent(outline)
}

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	line, outline := b.shapes()
	c.FillPolygon(inkBand, project(c, p, outline))
	c.StrokeLines(draw.LineStyle{Color: inkFit, Width: 1.25}, project(c, p, line))
}

func extent(points []Point) (xmin, xmax, ymin, ymax float64) {
	xmin, xmax, ymin, ymax = math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, p := range points {
		xmin, xmax, ymin, ymax = min(xmin, p.X), max(xmax, p.X), min(ymin, p.Y), max(ymax, p.Y)
	}
	return xmin, xmax, ymin, ymax
}

func project(c draw.Canvas, p *plot.Plot, points []Point) []vg.Point {
	x, y := p.Transforms(&c)
	projected := make([]vg.Point, len(points))
	for i, point := range points {
		projected[i] = vg.Point{X: x(point.X), Y: y(point.Y)}
	}
	return projected
}
