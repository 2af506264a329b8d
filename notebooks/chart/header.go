package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A header stands above the plot: the legend, wrapped to the width, and then
// the label of the vertical axis, which reads better level than turned.
type header struct {
	entries []legendEntry
	height  vg.Length
}

type legendEntry struct {
	ink       ink // none for a mark or the axis label
	text      string
	left, top vg.Length
}

const (
	rowHeight  vg.Length = 19
	swatchSize vg.Length = 10
	swatchRoom vg.Length = 15
)

func (c Chart) header(width vg.Length) header {
	var h header
	var left vg.Length
	add := func(colour ink, name string) {
		name = truncate(name, width-2*swatchRoom)
		room := textWidth(name) + 2*swatchRoom
		if len(h.entries) == 0 || left+room > width {
			left = 0
			h.height += rowHeight
		}
		h.entries = append(h.entries, legendEntry{colour, name, left, h.height - rowHeight})
		left += room
	}

	for i, series := range c.Series {
		if series.Name != "" {
			add(series.ink(i), series.Name)
		}
	}
	for i, mark := range c.Marks {
		if !slices.ContainsFunc(c.Marks[:i], func(earlier Mark) bool { return earlier.Name == mark.Name }) {
			add("", mark.symbol()+" "+mark.Name)
		}
	}
	if len(c.Fit) > 0 {
		add(inkBand, "fit and its interval")
	}
	if !c.isHorizontal() && c.Y.Label != "" {
		left = width
		add("", c.Y.Label)
	}
	h.height += 2
	return h
}

func (h header) draw(c *canvas) {
	for _, entry := range h.entries {
		at := vg.Point{X: entry.left, Y: c.height - entry.top - ascent}
		if entry.ink != "" {
			c.box(entry.ink, vg.Point{X: at.X, Y: at.Y - 1}, vg.Point{X: at.X + swatchSize, Y: at.Y + swatchSize - 1}, entry.text)
			at.X += swatchRoom
		}
		c.text(at, "start", entry.text)
	}
}
