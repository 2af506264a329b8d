package render

import (
	"slices"
	"strings"

	"github.com/cclake/cclake/queries"
)

const (
	gap = "  "
	// Text is squeezed to comfortableWidth before any column is dropped, and
	// to leastWidth once none is left to drop. What is cut can do with cutWidth.
	// Raw token counts go sooner, to leave text roomyWidth.
	roomyWidth       = 40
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
		if c.style.Fit == queries.WrapWords {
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

// A sacrifice is a column that a table gives up, unless all its text can have textWidth.
type sacrifice struct {
	*column
	textWidth int
}

// sacrifices lists the columns to give up, in order: those that the layout names, and the
// bar. A few rows then read well as blocks, but a long report would sooner lose
// more columns, from the right.
func sacrifices(columns []*column, g *grid, options Options) (list []sacrifice) {
	const fewRows = 3
	for _, name := range options.Layout.Drop {
		i := slices.IndexFunc(columns, func(c *column) bool { return c.name == name })
		if i >= 0 && columns[i].style.IsTokenCount {
			list = append(list, sacrifice{columns[i], roomyWidth})
		} else if i >= 0 {
			list = append(list, sacrifice{columns[i], comfortableWidth})
		}
	}
	if g.bar != nil {
		list = append(list, sacrifice{g.bar.column, comfortableWidth})
	}
	if options.IsVerbatim || len(g.result.sample) <= fewRows {
		return list
	}
	for i, c := range slices.Backward(columns) {
		if i > 0 && !c.style.IsEssential {
			list = append(list, sacrifice{c, leastWidth})
		}
	}
	return list
}

// fit chooses the columns and their widths. It fails if they need more than room.
func fit(columns []*column, room int, sacrifices []sacrifice) (kept []*column, dropped []string, ok bool) {
	kept = slices.Clone(columns)
	for _, s := range sacrifices {
		if squeezeInto(kept, room, s.textWidth) {
			return kept, dropped, true
		}
		if i := slices.Index(kept, s.column); i >= 0 {
			kept = slices.Delete(kept, i, i+1)
			if s.squeeze != drawn {
				dropped = append(dropped, s.name)
			}
		}
	}
	return kept, dropped, squeezeInto(kept, room, comfortableWidth) || squeezeInto(kept, room, leastWidth)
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
		case drawn:
			c.width = c.least
		case cutLeft, cutRight:
			c.width = max(c.least, min(c.natural, textWidth))
			if textWidth < roomyWidth {
				c.width = max(c.least, min(c.width, cutWidth))
			}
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
			if more := whole - c.width; more > 0 && more <= spare && c.squeeze != drawn {
				c.width, spare = whole, spare-more
			}
		}
	}
	for _, c := range columns {
		if c.squeeze == drawn && spare > 0 {
			c.width = min(c.natural, c.width+spare)
		}
	}
	return spare >= 0
}
