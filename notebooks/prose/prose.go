// Package prose writes text alike for the terminal and for notebooks.
package prose

import (
	"regexp"
	"strings"
	"unicode"
)

// Sentence gives text a capital and a full stop.
func Sentence(text string) string {
	letters := []rune(strings.TrimSuffix(text, ".") + ".")
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

var plainWord = regexp.MustCompile(`^[\w/.,:@%+=[:^ascii:]-]+$`)

// Command joins words so that a shell splits them again.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}
