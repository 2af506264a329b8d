package prose

import (
	"regexp"
	"strings"
)

// markup is what Markdown would act on: anywhere, and at the start of a line.
var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#]|\\$\\d?|^[-+=]+(?: |$)|^\\d+[.)] ")

// EscapeMarkdown makes a line of text stay text.
func EscapeMarkdown(text string) string {
	return markup.ReplaceAllStringFunc(strings.TrimSpace(text), func(found string) string {
		if found[0] == '$' && len(found) > 1 {
			return found // before a digit it ends no formula, so amounts stay legible
		}
		punctuation := strings.TrimLeft(found, "0123456789")
		return strings.TrimSuffix(found, punctuation) + `\` + punctuation
	})
}

// MarkdownRow is a line of a table, whose cells are already Markdown.
func MarkdownRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }

// MarkdownRule is a column's cell in the line below the headings.
func MarkdownRule(isNumber bool) string {
	if isNumber {
		return "---:"
	}
	return "---"
}
