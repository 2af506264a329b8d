package render

import (
	"strings"
	"unicode"
)

// Line makes text safe to print as one line of a terminal.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return visible(r)
	}, text)
}

// Text makes text safe to print on a terminal, and keeps its lines and tabs.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return visible(r)
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// visible replaces a character that a terminal would obey with one that it shows.
func visible(r rune) rune {
	const controlPictures = '\u2400'
	switch {
	case r < ' ':
		return controlPictures + r
	case r < '\x7f':
		return r
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		return unicode.ReplacementChar
	}
	return r
}
