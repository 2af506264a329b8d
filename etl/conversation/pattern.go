// Package conversation reads and searches the text in an archive's pieces.
package conversation

import (
	"bytes"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// Pattern is what to search for, in any case.
type Pattern struct {
	regexp *regexp.Regexp
	// Every match holds one of needles. With none, any text may match.
	needles []needle
	// also are needles that every match holds as well, however its line is escaped.
	also []needle
	// reach bounds how far a match extends from its needle. Zero is no bound.
	reach int
	// others must match too, anywhere in the same text.
	others []*Pattern
}

// linesWith is a pattern that only picks lines.
func linesWith(text string) *Pattern {
	return &Pattern{needles: []needle{longestNeedle([]rune(text))}}
}

var errNoText = errors.New("there is no text to search for")

// Compile makes a pattern of a regular expression, or of plain text in which a
// space stands for any white space.
func Compile(text string, isRegexp bool) (*Pattern, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errNoText
	}
	p := &Pattern{}
	if !isRegexp {
		const roomForSpaces = 256
		for word := range strings.FieldsSeq(text) {
			if n := longestNeedle([]rune(word)); word != text && !n.canBeEscaped() {
				p.also = append(p.also, n)
			}
		}
		p.reach = utf8.UTFMax*len(text) + roomForSpaces
		text = strings.Join(strings.Fields(regexp.QuoteMeta(text)), `[\s\p{Zs}]+`)
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil, err
	}
	p.needles = requiredNeedles(tree)
	p.regexp, err = regexp.Compile("(?im)" + text)
	return p, err
}

// requiredNeedles returns the most selective needles of which every match has one.
func requiredNeedles(tree *syntax.Regexp) (needles []needle) {
	switch tree.Op {
	case syntax.OpLiteral:
		if n := longestNeedle(tree.Rune); len(n.bytes) > 0 {
			needles = []needle{n}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpRepeat, syntax.OpConcat:
		for _, part := range tree.Sub {
			if found := requiredNeedles(part); shortest(found) > shortest(needles) && (tree.Op != syntax.OpRepeat || tree.Min > 0) {
				needles = found
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			found := requiredNeedles(choice)
			if found == nil {
				return nil
			}
			needles = append(needles, found...)
		}
	}
	return needles
}

func shortest(needles []needle) int {
	if len(needles) == 0 {
		return 0
	}
	return len(slices.MinFunc(needles, func(a, b needle) int { return len(a.bytes) - len(b.bytes) }).bytes)
}

// candidateLines calls visit, in order, with each line of JSON that may hold a
// match. Most lines hold none, and passing over them unparsed is what makes a
// search as fast as decompressing.
func (p *Pattern) candidateLines(data []byte, visit func(line []byte, offset int)) {
	needles := p.needles
	if slices.ContainsFunc(needles, needle.canBeEscaped) {
		needles = append(slices.Clip(needles), unicodeEscape)
	}
	next := slices.Repeat([]int{-1}, len(needles)) // of each needle
	for from := 0; from < len(data); {
		at := from
		for i, n := range needles {
			if next[i] < from {
				next[i] = n.index(data, from)
			}
			at = slices.Min(next)
		}
		if at == len(data) {
			return
		}
		start := from + bytes.LastIndexByte(data[from:at], '\n') + 1
		from = len(data)
		if length := bytes.IndexByte(data[at:], '\n'); length >= 0 {
			from = at + length + 1
		}
		if line := data[start:from]; !slices.ContainsFunc(p.also, func(n needle) bool { return !n.isIn(line) }) {
			visit(line, start)
		}
	}
}

// find returns the bounds of the first match in text, or nil.
func (p *Pattern) find(text []byte) []int {
	match := p.findOwn(text)
	if match == nil || slices.ContainsFunc(p.others, func(other *Pattern) bool { return other.findOwn(text) == nil }) {
		return nil
	}
	return match
}

func (p *Pattern) findOwn(text []byte) []int {
	if len(p.needles) > 0 && !slices.ContainsFunc(p.needles, func(n needle) bool { return n.isIn(text) }) {
		return nil
	}
	if p.reach == 0 || len(p.needles) == 0 {
		return p.regexp.FindIndex(text)
	}
	// Regular expressions that ignore case are slow, so try only around the needle.
	for at := p.needles[0].index(text, 0); at < len(text); at = p.needles[0].index(text, at+p.reach) {
		start := max(0, at-p.reach)
		if match := p.regexp.FindIndex(text[start:min(len(text), at+2*p.reach)]); match != nil {
			return []int{start + match[0], start + match[1]}
		}
	}
	return nil
}
