package render

import (
	"slices"
	"strings"
)

const (
	gap = "  "
	// Text is squeezed to comfortableWidth before any column is dropped, and
	// to leastWidth once none is left to drop. What is cut can do with cutWidth.
	comfortableWidth = 24
	cutWidth         = 15
	leastWidth       = 12
	// A name that users copy stays on one line, up to longestName.
	longestName = 28
)

// measureColumns finds the width that each column wants for rows, and the least that
// its heading, which wraps at spaces and underscores, allows.
func measureColumns(columns []*column, rows [][]string) {
	for _, c := range columns {
		c.least = 1
		for _, word := range strings.Fields(strings.ReplaceAll(c.heading, "_", "_ ")) {
			c.least = max(c.least, width(word))
		}
		// A heading of many words takes at most three lines.
		for len(Wrap(c.heading, c.least)) > 3 {
			c.least++
		}
		if c.name == "model" || c.name == "setting" {
			for _, row := range rows {
				for word := range strings.FieldsSeq(row[c.index]) {
					c.least = max(c.least, min(width(word), longestName))
				}
			}
		}
		c.natural = c.least
		for _, row := range rows {
			c.natural = max(c.natural, width(row[c.index]))
		}
	}
}

// droppable lists the columns to give up, in order. A few rows read well as
// blocks, but a long report would sooner lose more columns, from the right.
func droppable(g *grid, options Options) []string {
	const fewRows = 3
	names := slices.Clone(options.Layout.Drop)
	if options.IsVerbatim || len(g.result.sample) <= fewRows {
		return names
	}
	for i, c := range slices.Backward(g.columns) {
		if i > 0 && c.name != "cost_usd" {
			names = append(names, c.name)
		}
	}
	return names
}

// fit chooses the columns and their widths. It fails if they need more than room.
// The first few of droppable go before text is squeezed hard.
func fit(columns []*column, room int, droppable []string, few int) (kept []*column, dropped []string, ok bool) {
	kept = slices.Clone(columns)
	for n, name := range droppable {
		if squeezeInto(kept, room, comfortableWidth) {
			return kept, dropped, true
		}
		if n >= few && squeezeInto(kept, room, leastWidth) {
			break
		}
		if i := slices.IndexFunc(kept, func(c *column) bool { return c.name == name }); i >= 0 {
			kept, dropped = slices.Delete(kept, i, i+1), append(dropped, name)
		}
	}
	return kept, dropped, squeezeInto(kept, room, leastWidth)
}

// squeezeInto starts from the narrowest widths, and hands out what room is left.
func squeezeInto(columns []*column, room, textWidth int) (ok bool) {
	if room == 0 {
		for _, c := range columns {
			c.width = max(c.natural, width(c.heading))
		}
		return true
	}
	spare := room - len(gap)*(len(columns)-1)
	for _, c := range columns {
		switch c.squeeze {
		case never:
			c.width = c.natural
		case toPrefix:
			c.width = max(c.least, min(c.natural, idPrefixWidth))
		case cutLeft, cutRight:
			c.width = max(c.least, min(c.natural, textWidth, cutWidth))
		default:
			c.width = max(c.least, min(c.natural, textWidth))
		}
		spare -= c.width
	}
	// Text grows evenly, what wraps before what is cut.
	for _, kinds := range [][]squeeze{{wrapped}, {cutLeft, cutRight}} {
		for grew := true; grew; {
			grew = false
			for _, c := range columns {
				if spare > 0 && c.width < c.natural && slices.Contains(kinds, c.squeeze) {
					c.width, spare, grew = c.width+1, spare-1, true
				}
			}
		}
	}
	// Ids and headings become whole, or stay as they are.
	for _, c := range columns {
		for _, whole := range []int{width(c.heading), c.natural} {
			if more := whole - c.width; more > 0 && more <= spare {
				c.width, spare = whole, spare-more
			}
		}
	}
	return spare >= 0
}
