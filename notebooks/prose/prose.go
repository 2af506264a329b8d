// Package prose writes text alike for the terminal and for notebooks.
package prose

import (
	"regexp"
	"runtime"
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

// Command joins words so that this system's shells split them again.
func Command(words ...string) string { return commandFor(runtime.GOOS, words...) }

func commandFor(system string, words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plainWord.MatchString(word):
		case system != "windows":
			word = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		case strings.ContainsAny(word, "\"$`") || strings.HasSuffix(word, `\`):
			word = "'" + strings.ReplaceAll(word, "'", "''") + "'" // PowerShell's way
		default:
			word = `"` + word + `"` // cmd, PowerShell and Git Bash agree on these
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}
