package chart

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Frame is a box of a flame graph. Its value includes those of its children.
type Frame struct {
	Name     string
	Value    float64
	children map[string]*Frame
}

// Add counts a value for f and for each frame on a path below it. The path ends
// at its first empty name. A value that is not positive has no width, and is left out.
func (f *Frame) Add(value float64, path ...string) {
	if value <= 0 {
		return
	}
	f.Value += value
	if len(path) == 0 || path[0] == "" {
		return
	}
	if f.children == nil {
		f.children = map[string]*Frame{}
	}
	if f.children[path[0]] == nil {
		f.children[path[0]] = &Frame{Name: path[0]}
	}
	f.children[path[0]].Add(value, path[1:]...)
}

// Children returns the frames below f, largest first.
func (f *Frame) Children() (children []*Frame) {
	for _, child := range f.children {
		children = append(children, child)
	}
	slices.SortFunc(children, func(a, b *Frame) int { return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Name, b.Name)) })
	return children
}

// Flames is the data of a flame graph. It hangs from its root, and reads downwards.
type Flames struct {
	Root Frame
	// Link, if set, gives the address that a frame leads to, or "". The root's path is empty.
	Link func(path []string) string
	// Colour, if set, gives the series whose colour a frame has. By default those
	// below the root take the colours in turn, and pass them on.
	Colour func(path []string) int
}

const (
	frameHeight vg.Length = 40
	framePad    vg.Length = 5
	// leastFrame is the narrowest box that is drawn, and leastLabel the narrowest with a name.
	leastFrame, leastLabel vg.Length = 2, 34
)

// A flameDrawing is a flame graph while it is drawn.
type flameDrawing struct {
	*Flames
	strings.Builder
	values Axis
	scale  float64
	height vg.Length
}

func (c Chart) flameSVG(width vg.Length, style string) string {
	d := flameDrawing{Flames: c.Flames, values: c.Y, scale: float64(width) / c.Flames.Root.Value}
	d.draw(&d.Root, nil, 0, inkAxis)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="chart flame" viewBox="0 0 %.0f %.0f" role="%s" aria-label="%s">%s%s</svg>`,
		width, d.height, role(d.Link != nil), html.EscapeString(c.Title), style, d.String())
}

func (d *flameDrawing) draw(f *Frame, path []string, left vg.Length, colour ink) {
	width := vg.Length(f.Value * d.scale)
	if width < leastFrame {
		return
	}
	if d.Colour != nil && len(path) > 0 {
		colour = seriesInk(d.Colour(path))
	}
	d.box(f, path, left, width, colour)
	for i, child := range f.Children() {
		if len(path) == 0 {
			colour = seriesInk(min(i, colours-1))
		}
		d.draw(child, append(slices.Clip(path), child.Name), left, colour)
		left += vg.Length(child.Value * d.scale)
	}
}

func (d *flameDrawing) box(f *Frame, path []string, left, width vg.Length, colour ink) {
	top := frameHeight * vg.Length(len(path))
	d.height = max(d.height, top+frameHeight)
	value := d.values.format(f.Value, 3)
	if d.values.Unit == Dollars && f.Value >= 0.005 && f.Value < 1000 {
		value = fmt.Sprintf("$%.2f", f.Value) // as in the table beside it
	}
	share := Axis{Unit: Share}.format(f.Value/d.Root.Value, 2)

	element, link := "g", ""
	if d.Link != nil && d.Link(path) != "" {
		element, link = "a", ` href="`+html.EscapeString(d.Link(path))+`"`
	}
	tooltip := fmt.Sprintf("%s: %s, %s", cmp.Or(strings.Join(path, " › "), f.Name), value, share)
	fmt.Fprintf(d, `<%s%s><title>%s</title><rect class="%s" x="%.1f" y="%.0f" width="%.1f" height="%.0f" rx="2"/>`,
		element, link, html.EscapeString(tooltip), colour, left, top, width-1, frameHeight-1)
	if room := width - 2*framePad; width >= leastLabel {
		fmt.Fprintf(d, `<text class="name" x="%.1f" y="%.0f">%s</text>`, left+framePad, top+16, html.EscapeString(fitName(f.Name, room)))
		if textWidth(value) <= room {
			fmt.Fprintf(d, `<text x="%.1f" y="%.0f">%s</text>`, left+framePad, top+32, html.EscapeString(value))
		}
	}
	fmt.Fprintf(d, "</%s>", element)
}

// fitName gives up the folders of a path before the name of its file.
func fitName(name string, room vg.Length) string {
	if textWidth(name) > room {
		name = name[strings.LastIndexAny(strings.TrimRight(name, `/\`), `/\`)+1:]
	}
	return truncate(name, room)
}
