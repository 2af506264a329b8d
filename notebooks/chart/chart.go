// Package chart draws charts as SVG. A drawing holds classes in place of
// colours, so that CSS can give it a light or a dark theme.
package chart

import (
	_ "embed" // for CSS
	"fmt"
	"html"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// CSS styles every chart of a page.
//
//go:embed chart.css
var CSS string

// Kind is a way to draw series.
type Kind string

// The kinds of chart.
const (
	Line      Kind = "line"
	Bar       Kind = "bar"  // stacked; horizontal when X has categories
	Area      Kind = "area" // stacked steps, each from its X to the next
	Scatter   Kind = "scatter"
	Histogram Kind = "histogram" // of the X values
	Flame     Kind = "flame"     // of Flames, whose values Y describes
)

// Kinds lists every kind.
var Kinds = []Kind{Line, Bar, Scatter, Histogram, Flame}

// Unit decides how the values of an axis are written.
type Unit int

// The units.
const (
	Number Unit = iota
	Dollars
	Share // a fraction, written as a percentage
	Time  // seconds since 1970 on the wall clock
)

// Axis describes one dimension of the data.
type Axis struct {
	Label string
	Unit  Unit
	// Categories, if any, name the values 0, 1, 2 and so on.
	Categories []string
}

// Point is one finite observation.
type Point struct{ X, Y float64 }

// Series is the points of one colour.
type Series struct {
	Name   string
	Points []Point
	// Colour, if set, replaces the series' place as the number of its colour.
	Colour *int
}

// Estimate is a point of a fitted line, with the interval around it.
type Estimate struct{ X, Y, Low, High float64 }

// Chart is data and the way to draw it. It must not be empty.
type Chart struct {
	Kind   Kind
	Title  string
	X, Y   Axis
	Series []Series
	Fit    []Estimate
	Flames *Flames
	Marks  []Mark
	// BarSpacing, if set, is the room of one bar. By default it is the least distance between two.
	BarSpacing float64
	// Link, if set, gives the address that an upright bar or a step leads to.
	Link func(x float64) string
}

// IsEmpty reports whether there is nothing to draw.
func (c Chart) IsEmpty() bool {
	return len(c.Series) == 0 && (c.Flames == nil || c.Flames.Root.Value == 0)
}

// Widths, in CSS pixels, at which the text of a chart has its natural size.
const (
	Wide   = 760
	Narrow = 340
)

// SVG returns an svg element for a page that includes CSS.
func (c Chart) SVG(width int) string { return c.svg(vg.Length(width), "") }

// File returns an SVG file that carries its own style.
func (c Chart) File() string { return c.svg(Wide, "<style>"+CSS+"</style>") }

func (c Chart) svg(width vg.Length, style string) string {
	if c.Kind == Flame {
		return c.flameSVG(width, style)
	}
	p, plotHeight := c.plot(width)
	header := c.header(width)
	height := plotHeight + header.height

	out := &canvas{height: height}
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 %.0f %.0f" role="%s" aria-label="%s">%s`,
		width, height, role(c.Link != nil), html.EscapeString(c.Title), style)
	header.draw(out)
	p.Draw(draw.Crop(draw.NewCanvas(out, width, plotHeight), 1, -4, 2, -4))
	out.WriteString("</svg>")
	return out.String()
}

// role is that of a drawing. The parts of an image are hidden from a screen reader, and links must not be.
func role(hasLinks bool) string {
	if hasLinks {
		return "group"
	}
	return "img"
}

func (c Chart) isHorizontal() bool { return c.Kind == Bar && len(c.X.Categories) > 0 }

func (c Chart) isByDay() bool {
	isTimeOfDay := func(p Point) bool { return math.Mod(p.X, day.Seconds()) != 0 }
	return c.X.Unit == Time && !slices.ContainsFunc(c.Series, func(s Series) bool { return slices.ContainsFunc(s.Points, isTimeOfDay) })
}

// plot lays the chart out, and returns the height that it needs.
func (c Chart) plot(width vg.Length) (*plot.Plot, vg.Length) {
	p := plot.New()
	p.BackgroundColor = nil
	p.Add(grid(c.isHorizontal()))
	across, up, height := c.X, c.Y, min(270, width*0.68)

	switch c.Kind {
	case Line:
		p.Add(band(c.Fit), lines(c.Series))
	case Scatter:
		p.Add(band(c.Fit), dots(c.Series))
	case Histogram:
		bars, note := c.bins()
		p.Add(bars)
		across.Label += note
	case Bar:
		p.Add(c.stacks())
	case Area:
		p.Add(c.layers())
	}
	p.Add(marks(c.Marks), c.columns())

	if c.isHorizontal() {
		across, up, height = c.Y, c.X, 48+26*vg.Length(len(c.X.Categories))
		p.Y.Scale = plot.InvertedScale{Normalizer: p.Y.Scale}
	} else {
		// Heights are compared by eye, so they start from zero.
		p.Y.Min, p.Y.Max = min(p.Y.Min, 0), max(p.Y.Max*1.04, 0)
	}
	if short := 4*day.Seconds() - (p.X.Max - p.X.Min); short > 0 && c.isByDay() {
		p.X.Min, p.X.Max = p.X.Min-short/2, p.X.Max+short/2 // so that the ticks are days, not hours
	}
	styleAxis(&p.X, ticker{across, int(width / 95), width})
	styleAxis(&p.Y, ticker{up, 4, width})
	p.X.Label.Text = truncate(across.Label, width*0.85)
	p.Y.Width, p.Y.Tick.Length, p.Y.Padding = 0, 0, 4
	return p, height
}

func styleAxis(axis *plot.Axis, ticks plot.Ticker) {
	// Values that differ only by rounding leave no room for ticks.
	if size := max(math.Abs(axis.Min), math.Abs(axis.Max)); axis.Max-axis.Min <= size*1e-12 {
		margin := min(max(size/10, 1), 3600)
		axis.Min, axis.Max = axis.Min-min(margin, size), axis.Max+margin
	}
	axis.Tick.Marker = ticks
	axis.Color, axis.Tick.Color = inkAxis, inkAxis
	axis.Width, axis.Tick.Width, axis.Tick.Length = 1, 1, 4
	axis.Padding, axis.Label.Padding = 0, 4
	axis.Label.TextStyle.Handler, axis.Tick.Label.Handler = typesetter{}, typesetter{}
}
