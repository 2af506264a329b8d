package chart

import (
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Text is set by the browser in the reader's own fonts, so that any script
// works. Its size is therefore an estimate, for the size in chart.css.
const (
	fontSize vg.Length = 12
	ascent   vg.Length = 12
	descent  vg.Length = 3
)

// textWidth measures in a common font, with room for a wider one and for the
// wide characters that it lacks.
func textWidth(s string) vg.Length {
	face := font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, fontSize)
	wide := max(runewidth.StringWidth(s)-utf8.RuneCountInString(s), 0)
	return 1.08*face.Width(s) + vg.Length(wide)*fontSize/4
}

func truncate(s string, width vg.Length) string {
	for columns := min(runewidth.StringWidth(s), int(width)); columns > 1 && textWidth(s) > width; columns-- {
		s = runewidth.Truncate(s, columns, "…")
	}
	return s
}

// typesetter is the text.Handler of a canvas.
type typesetter struct{}

func (typesetter) Cache() *font.Cache      { return plot.DefaultTextHandler.Cache() }
func (typesetter) Lines(s string) []string { return []string{s} }

func (typesetter) Extents(font.Font) font.Extents {
	return font.Extents{Ascent: ascent, Descent: descent, Height: ascent + descent}
}

func (typesetter) Box(s string, _ font.Font) (width, height, depth vg.Length) {
	return textWidth(s), ascent, descent
}

func (typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	anchors := map[text.XAlignment]string{text.XLeft: "start", text.XCenter: "middle", text.XRight: "end"}
	at.Y += (ascent + descent) * vg.Length(style.YAlign)
	surface(c).text(at, anchors[style.XAlign], s)
}

// surface finds the canvas below the library's cropped views of it.
func surface(c vg.Canvas) *canvas {
	switch view := c.(type) {
	case *draw.Canvas:
		return surface(view.Canvas)
	case draw.Canvas:
		return surface(view.Canvas)
	}
	return c.(*canvas)
}
