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

func (f *Frame) levelsBelow() (levels int) {
	for _, child := range f.children {
		levels = max(levels, 1+child.levelsBelow())
	}
	return levels
}

// Flames is the data of a flame graph. It hangs from its root, and reads downwards.
type Flames struct {
	Root Frame
	// IsSideways makes each level below the root a column. That is tall, and has room for more names.
	IsSideways bool
	// Link, if set, gives the address that a frame leads to, or "". The root's path is empty.
	Link func(path []string) string
	// Colour, if set, gives the series whose colour a frame has. By default those
	// below the root take the colours in turn, and pass them on.
	Colour func(path []string) int
}

const (
	frameHeight, sidewaysHeight vg.Length = 40, 600
	framePad                    vg.Length = 5
	// leastFrame is the thinnest box that is drawn, and leastLabel the narrowest with a name.
	leastFrame, leastLabel vg.Length = 2, 34
)

// A flameDrawing is a flame graph while it is drawn.
type flameDrawing struct {
	*Flames
	strings.Builder
	values        Axis
	width, height vg.Length
	levels        int
}

// A box is where a frame is drawn.
type box struct{ left, top, width, height vg.Length }

func (b box) isThin() bool { return min(b.width, b.height) < leastFrame }

func (c Chart) flameSVG(width vg.Length, style string) string {
	d := flameDrawing{Flames: c.Flames, values: c.Y, width: width, levels: c.Flames.Root.levelsBelow()}
	d.draw(&d.Root, nil, 0, inkAxis)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="chart flame" viewBox="0 0 %.0f %.0f" role="%s" aria-label="%s">%s%s</svg>`,
		width, d.height, role(d.Link != nil), html.EscapeString(c.Title), style, d.String())
}

// place takes the sum of the values that lie before a frame, and its own.
func (d *flameDrawing) place(level int, before, value float64) box {
	start, share := vg.Length(before/d.Root.Value), vg.Length(value/d.Root.Value)
	if !d.IsSideways || level == 0 {
		return box{start * d.width, frameHeight * vg.Length(level), share * d.width, frameHeight}
	}
	column := d.width / vg.Length(d.levels)
	return box{column * vg.Length(level-1), frameHeight + start*sidewaysHeight, column, share * sidewaysHeight}
}

func (d *flameDrawing) draw(f *Frame, path []string, before float64, colour ink) {
	if d.Colour != nil && len(path) > 0 {
		colour = seriesInk(d.Colour(path))
	}
	d.box(f, path, d.link(path), d.place(len(path), before, f.Value), colour)
	children := f.Children()
	for i, child := range children {
		if d.place(len(path)+1, before, child.Value).isThin() {
			d.rest(children[i:], path, before, colour)
			return
		}
		childColour := colour
		if len(path) == 0 {
			childColour = seriesInk(min(i, colours-1))
		}
		d.draw(child, append(slices.Clip(path), child.Name), before, childColour)
		before += child.Value
	}
}

// rest draws the children that are too thin as one box.
func (d *flameDrawing) rest(children []*Frame, parent []string, before float64, colour ink) {
	rest := &Frame{Name: fmt.Sprint(len(children), " more")}
	for _, child := range children {
		rest.Value += child.Value
	}
	if b := d.place(len(parent)+1, before, rest.Value); !b.isThin() {
		d.box(rest, append(slices.Clip(parent), rest.Name), "", b, colour)
	}
}

func (d *flameDrawing) link(path []string) string {
	if d.Link == nil {
		return ""
	}
	return d.Link(path)
}

func (d *flameDrawing) box(f *Frame, path []string, address string, b box, colour ink) {
	d.height = max(d.height, b.top+b.height)
	value := d.values.format(f.Value, 3)
	if d.values.Unit == Dollars && f.Value >= 0.005 && f.Value < 1000 {
		value = fmt.Sprintf("$%.2f", f.Value) // as in the table beside it
	}
	share := Axis{Unit: Share}.format(f.Value/d.Root.Value, 2)

	element, link := "g", ""
	if address != "" {
		element, link = "a", ` href="`+html.EscapeString(address)+`"`
	}
	tooltip := fmt.Sprintf("%s: %s, %s", cmp.Or(strings.Join(path, " › "), f.Name), value, share)
	fmt.Fprintf(d, `<%s%s><title>%s</title><rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="2"/>`,
		element, link, html.EscapeString(tooltip), colour, b.left, b.top, b.width-1, b.height-1)
	if b.width >= leastLabel && b.height >= ascent+descent {
		d.label(f.Name, value, b)
	}
	fmt.Fprintf(d, "</%s>", element)
}

// label writes the value below the name, or in a low box beside it, if there is room.
func (d *flameDrawing) label(name, value string, b box) {
	left, baseline, room := b.left+framePad, b.top+min(16, b.height/2+4), b.width-2*framePad
	beside := room - textWidth(value) - framePad
	switch {
	case b.height >= frameHeight-descent && textWidth(value) <= room:
		fmt.Fprintf(d, `<text x="%.1f" y="%.0f">%s</text>`, left, baseline+16, html.EscapeString(value))
	case beside >= min(textWidth(name), 3*leastLabel):
		fmt.Fprintf(d, `<text x="%.1f" y="%.0f" text-anchor="end">%s</text>`, left+room-1, baseline, html.EscapeString(value))
		room = beside
	}
	fmt.Fprintf(d, `<text class="name" x="%.1f" y="%.0f">%s</text>`, left, baseline, html.EscapeString(fitName(name, room)))
}

// fitName gives up the folders of a path, from the top, before the name of its file.
func fitName(name string, room vg.Length) string {
	for textWidth(name) > room {
		slash := strings.IndexAny(strings.TrimRight(name, `/\`), `/\`)
		if slash < 0 {
			break
		}
		name = name[slash+1:]
	}
	return truncate(name, room)
}
