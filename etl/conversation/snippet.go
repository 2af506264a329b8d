package conversation

import (
	"strings"
	"unicode/utf8"
)

// snippetBytes bounds each of a hit's three texts.
const snippetBytes = 100

// snippet returns a match and the text next to it, each on one line.
func snippet(text []byte, start, end int) (before, match, after string) {
	start, end = runeStart(text, start), runeStart(text, min(end, start+snippetBytes))
	from, to := runeStart(text, start-snippetBytes), runeStart(text, end+snippetBytes)
	before, match, after = oneLine(text[from:start]), oneLine(text[start:end]), oneLine(text[end:to])
	if from > 0 {
		before = "…" + before
	}
	if to < len(text) {
		after += "…"
	}
	return before, match, after
}

// runeStart moves an offset into text, and back to the start of a character.
func runeStart(text []byte, offset int) int {
	for offset = min(max(offset, 0), len(text)); offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]); {
		offset--
	}
	return offset
}

// oneLine makes each run of white space one space, also at the ends.
func oneLine(text []byte) string {
	padded := strings.Join(strings.Fields("."+strings.ToValidUTF8(string(text), "\uFFFD")+"."), " ")
	return padded[1 : len(padded)-1]
}
