package conversation

import (
	"regexp"
	"slices"
	"strings"
)

var wordOrPhrase = regexp.MustCompile(`"[^"]*[^"\s][^"]*"|[^\s\p{Zs}]+`)

// Words splits a text at its spaces, but for those between double quotes.
func Words(text string) []string {
	words := wordOrPhrase.FindAllString(text, -1)
	for i, word := range words {
		if len(word) > 2 && word[0] == '"' && word[len(word)-1] == '"' {
			words[i] = word[1 : len(word)-1]
		}
	}
	return words
}

// CompileWords makes a pattern that matches a text with all of the Words, in any order.
func CompileWords(text string) (*Pattern, error) {
	var all []*Pattern
	for _, word := range Words(text) {
		p, err := Compile(word, false)
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	if len(all) == 0 {
		return nil, errNoText
	}
	slices.SortStableFunc(all, func(a, b *Pattern) int { return shortest(b.needles) - shortest(a.needles) })
	all[0].others = all[1:]
	for _, other := range all[1:] {
		all[0].also = append(all[0].also, slices.DeleteFunc(slices.Clone(other.needles), needle.canBeEscaped)...)
	}
	return all[0], nil
}

// Spans returns the bounds of every match in a short text, in order and without overlaps.
func (p *Pattern) Spans(text string) [][]int {
	choices := []string{p.regexp.String()}
	for _, other := range p.others {
		choices = append(choices, other.regexp.String())
	}
	return regexp.MustCompile(strings.Join(choices, "|")).FindAllStringIndex(text, -1)
}
