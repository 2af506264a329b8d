package chart

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// bars are rectangles in the coordinates of the data. Unlike the library's
// own, they keep their place on a time axis that has gaps.
type bars []bar

type bar struct {
	ink     ink
	corners []Point
	tooltip string
}

func (b bars) DataRange() (xmin, xmax, ymin, ymax float64) {
	var all []Point
	for _, bar := range b {
		all = append(all, bar.corners...)
	}
	return extent(all)
}

func (b bars) Plot(c draw.Canvas, p *plot.Plot) {
	for _, bar := range b {
		corners := project(c, p, bar.corners)
		surface(c).box(bar.ink, corners[0], corners[1], bar.tooltip)
	}
}

// stacks piles the series up at each X, negative values below zero.
func (c Chart) stacks() bars {
	type pile struct {
		x          float64
		isNegative bool
	}
	var all bars
	tops := map[pile]float64{}
	half := 0.38 * c.barSpacing()
	for i, series := range c.Series {
		sums := series.sums()
		for _, x := range slices.Sorted(maps.Keys(sums)) {
			at := pile{x, sums[x] < 0}
			corners := []Point{{x - half, tops[at]}, {x + half, tops[at] + sums[x]}}
			tops[at] += sums[x]
			if c.isHorizontal() {
				corners = []Point{{corners[0].Y, corners[0].X}, {corners[1].Y, corners[1].X}}
			}
			label := strings.TrimSuffix(c.X.format(x, 10)+", "+series.Name, ", ")
			all = append(all, bar{series.ink(i), corners, label + ": " + c.Y.format(sums[x], 3)})
		}
	}
	return all
}

func (c Chart) barSpacing() float64 {
	if c.BarSpacing > 0 {
		return c.BarSpacing
	}
	xs := c.places()
	if len(xs) == 1 && c.X.Unit == Time {
		return day.Seconds()
	}
	if len(xs) == 1 || c.isHorizontal() {
		return 1
	}
	spacing := math.Inf(1)
	for i := 1; i < len(xs); i++ {
		spacing = min(spacing, xs[i]-xs[i-1])
	}
	return spacing
}

// bins counts the X values in bins of a round width. A long tail would squeeze
// the rest into one bin, so it joins the last, and the note says so.
func (c Chart) bins() (all bars, note string) {
	var values []float64
	for _, series := range c.Series {
		for _, p := range series.Points {
			values = append(values, p.X)
		}
	}
	slices.Sort(values)
	low, high := values[0], values[len(values)*97/100]
	width := 1.0
	if high-low > math.Abs(high)*1e-9 {
		width = roundStep((high - low) / min(32, 2*math.Sqrt(float64(len(values)))))
	}
	if !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		width = max(width, 1)
	}
	last := math.Floor(high/width) + 1
	if values[len(values)-1] >= (last+1)*width {
		note = fmt.Sprintf(" (last bar: %s+)", c.X.format(last*width, 10))
	}

	tops := map[float64]float64{}
	for i, series := range c.Series {
		counts := map[float64]float64{}
		for _, p := range series.Points {
			counts[min(math.Floor(p.X/width), last)]++
		}
		for _, bin := range slices.Sorted(maps.Keys(counts)) {
			corners := []Point{{(bin + 0.04) * width, tops[bin]}, {(bin + 0.96) * width, tops[bin] + counts[bin]}}
			tops[bin] += counts[bin]
			all = append(all, bar{seriesInk(i), corners, fmt.Sprintf("from %s: %.0f", c.X.format(bin*width, 10), counts[bin])})
		}
	}
	return all, note
}
