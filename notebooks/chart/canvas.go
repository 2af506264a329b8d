package chart

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"gonum.org/v1/plot/vg"
)

// An ink is a colour known by its CSS class.
type ink string

const (
	inkAxis ink = "axis"
	inkGrid ink = "grid"
	inkFit  ink = "fit"
	inkBand ink = "band"
)

// colours is the number of series that can be told apart.
const colours = 7

func seriesInk(i int) ink { return ink(fmt.Sprintf("s%d", i%colours)) }

func (ink) RGBA() (r, g, b, a uint32) { return color.Black.RGBA() }

// A canvas writes SVG elements. It has the part of vg.Canvas that axes and
// marks use; the library's own SVG canvas can only write fixed colours.
type canvas struct {
	vg.Canvas
	strings.Builder
	height    vg.Length
	ink       ink
	lineWidth vg.Length
}

func (c *canvas) SetColor(colour color.Color)        { c.ink, _ = colour.(ink) }
func (c *canvas) SetLineWidth(width vg.Length)       { c.lineWidth = width }
func (c *canvas) SetLineDash([]vg.Length, vg.Length) {}

func (c *canvas) Stroke(path vg.Path) {
	if c.lineWidth > 0 {
		fmt.Fprintf(c, `<path class="stroke %s" stroke-width="%g" d="%s"/>`, c.ink, c.lineWidth, c.outline(path))
	}
}

func (c *canvas) Fill(path vg.Path) {
	fmt.Fprintf(c, `<path class="%s" d="%s"/>`, c.ink, c.outline(path))
}

func (c *canvas) outline(path vg.Path) string {
	var d strings.Builder
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			fmt.Fprintf(&d, "M%.1f %.1f", part.Pos.X, c.height-part.Pos.Y)
		case vg.LineComp:
			fmt.Fprintf(&d, "L%.1f %.1f", part.Pos.X, c.height-part.Pos.Y)
		}
	}
	return d.String()
}

// box draws a rectangle between two corners, with a tooltip.
func (c *canvas) box(colour ink, a, b vg.Point, tooltip string) {
	fmt.Fprintf(c, `<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f"><title>%s</title></rect>`,
		colour, min(a.X, b.X), c.height-max(a.Y, b.Y), max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y), html.EscapeString(tooltip))
}

// dots draws a round mark at each point, and one for all that share a pixel.
func (c *canvas) dots(colour ink, points []vg.Point) {
	fmt.Fprintf(c, `<path class="stroke dots %s" d="`, colour)
	drawn := map[string]bool{}
	for _, p := range points {
		if dot := fmt.Sprintf("M%.0f %.0fh0", p.X, c.height-p.Y); !drawn[dot] {
			drawn[dot] = true
			c.WriteString(dot)
		}
	}
	c.WriteString(`"/>`)
}

func (c *canvas) text(baseline vg.Point, anchor, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, baseline.X, c.height-baseline.Y, anchor, html.EscapeString(text))
}
