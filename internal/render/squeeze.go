package render

import (
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// cellWidths does not depend on the locale: terminals draw "…" and "─" narrow
// in Japanese too.
var cellWidths = &runewidth.Condition{StrictEmojiNeutral: true}

func width(text string) int { return cellWidths.StringWidth(text) }

// A squeeze is how a column's text goes into less room than it wants.
type squeeze int

const (
	never squeeze = iota
	wrapped
	cutRight
	cutLeft  // a path, whose end says most
	toPrefix // an id, whose prefix is accepted for it
	drawn    // a bar, which is drawn for its width
)

const idPrefixWidth = 8

func squeezeOf(kind table.Kind, fit queries.Fit, isVerbatim bool) squeeze {
	switch {
	case kind.IsNumeric(), kind == table.KindDay, kind == table.KindTime:
		return never
	case isVerbatim:
		return wrapped
	case fit == queries.CutToPrefix:
		return toPrefix
	case fit == queries.CutLeft:
		return cutLeft
	case fit == queries.CutRight:
		return cutRight
	}
	return wrapped
}

// lines puts text into a column of the given width.
func (s squeeze) lines(text string, room int) []string {
	excess := width(text) - room
	switch {
	case excess <= 0, s == never, s == drawn:
		return []string{text}
	case s == toPrefix:
		return []string{cellWidths.Truncate(text, room, "")}
	case s == cutRight:
		return []string{cellWidths.Truncate(text, room, "…")}
	case s == cutLeft:
		return []string{cellWidths.TruncateLeft(text, excess+1, "…")}
	}
	return Wrap(text, room)
}

// Wrap breaks a line at spaces, else after punctuation, else anywhere, into
// lines of at most room terminal cells.
func Wrap(text string, room int) (lines []string) {
	for {
		end, used, afterSpace, afterMark := 0, 0, 0, 0
		for cluster := graphemes.FromString(text); cluster.Next(); end = cluster.End() {
			character := cluster.Value()
			if character == " " && strings.TrimSpace(text[:end]) != "" {
				afterSpace = cluster.End()
			}
			if used += width(character); used > room && end > 0 {
				break
			}
			if strings.ContainsAny(character, "-_/:") && end > 0 {
				afterMark = cluster.End()
			}
		}
		switch {
		case end == len(text):
			return append(lines, text)
		case afterSpace > 0:
			end = afterSpace
		case afterMark > 0:
			end = afterMark
		}
		lines = append(lines, strings.TrimRight(text[:end], " "))
		if text = strings.TrimLeft(text[end:], " "); text == "" {
			return lines
		}
	}
}

// Around cuts the text before and after a match so that all three fit in room.
func Around(before, match, after string, room int) (string, string) {
	room = max(room-width(match), leastWidth)
	before = cutLeft.lines(before, max(room/3, room-width(after)))[0]
	return before, cutRight.lines(after, room-width(before))[0]
}

// Padded fills a line with spaces to so many terminal cells.
func Padded(text string, room int) string { return cellWidths.FillRight(text, room) }
