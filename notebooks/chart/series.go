package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Add puts a point in the series of that name, which it starts if need be.
func (c *Chart) Add(series string, p Point) {
	i := slices.IndexFunc(c.Series, func(s Series) bool { return s.Name == series })
	if i < 0 {
		i, c.Series = len(c.Series), append(c.Series, Series{Name: series})
	}
	c.Series[i].Points = append(c.Series[i].Points, p)
}

// Category returns the value that stands for a name, which it adds if need be.
func (a *Axis) Category(name string) float64 {
	if !slices.Contains(a.Categories, name) {
		a.Categories = append(a.Categories, name)
	}
	return float64(slices.Index(a.Categories, name))
}

// RankSeries puts the largest first.
func (c *Chart) RankSeries() {
	weights := map[string]float64{}
	for _, s := range c.Series {
		for _, p := range s.Points {
			weights[s.Name] += math.Abs(p.Y)
		}
	}
	slices.SortStableFunc(c.Series, func(a, b Series) int { return cmp.Compare(weights[b.Name], weights[a.Name]) })
}

// MergeMinorSeries leaves no more series than there are colours: the smallest
// become one. Lines cannot be merged, so the legend says that they are left out.
func (c *Chart) MergeMinorSeries() {
	if len(c.Series) <= colours {
		return
	}
	c.RankSeries()
	minor := c.Series[colours-1:]
	others := Series{Name: fmt.Sprintf("%d others", len(minor))}
	if c.Kind == Line {
		others.Name += " (not drawn)"
	} else {
		for _, s := range minor {
			others.Points = append(others.Points, s.Points...)
		}
	}
	c.Series = append(c.Series[:colours-1], others)
}

func (s Series) ink(place int) ink {
	if s.Colour != nil {
		place = *s.Colour
	}
	return seriesInk(place)
}

// places returns the distinct X values, in order.
func (c Chart) places() []float64 {
	var xs []float64
	for _, series := range c.Series {
		for _, p := range series.Points {
			xs = append(xs, p.X)
		}
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// sums adds up the values at each X.
func (s Series) sums() map[float64]float64 {
	sums := map[float64]float64{}
	for _, p := range s.Points {
		sums[p.X] += p.Y
	}
	return sums
}
