package statusline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// narrow measures "·" as terminals draw it, whatever the locale.
var narrow = &runewidth.Condition{}

// A cell is a part in words.
type cell struct {
	text, brief string
	worth       int
}

const (
	separator = " · "
	// An empty line would look like a broken command.
	placeholder = "cclake"
)

// fit makes a line of at most width cells. The model gives way first. Then the
// parts are worded briefly, and then left out, each time from the least worth.
func fit(cells []cell, width int, isStyled bool) string {
	if len(cells) == 0 {
		cells = []cell{{text: placeholder, brief: placeholder}}
	}
	byWorth := func(a, b cell) int { return cmp.Compare(a.worth, b.worth) }
	for width > 0 && narrow.StringWidth(join(cells, false)) > width {
		least := slices.MinFunc(cells, byWorth)
		wordy := slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.text == c.brief })
		switch {
		case len(wordy) > 0 && least.worth > 0:
			i := slices.Index(cells, slices.MinFunc(wordy, byWorth))
			cells[i].text = cells[i].brief
		case len(cells) > 1:
			i := slices.Index(cells, least)
			cells = slices.Delete(cells, i, i+1)
		default:
			return narrow.Truncate(least.text, width, "…")
		}
	}
	return join(cells, isStyled)
}

func join(cells []cell, isStyled bool) string {
	texts := make([]string, len(cells))
	for i, c := range cells {
		texts[i] = c.text
		if isStyled && c.worth == alertWorth {
			texts[i] = "\x1b[33m" + c.text + "\x1b[0m" // yellow
		}
	}
	return strings.Join(texts, separator)
}
