package notebooks

import (
	"regexp"
	"sync"
)

type syntax struct {
	name, word, quoted *regexp.Regexp
	figure, codeSpan   *regexp.Regexp
	date               *regexp.Regexp
}

// patterns are compiled on first use, to keep them out of every command's start-up.
var patterns = sync.OnceValue(func() syntax {
	return syntax{
		name:     regexp.MustCompile(`^[\pL_][\pL\pN_]*$`),
		word:     regexp.MustCompile(`(?:\{\{.*?\}\}|"[^"]*"|'[^']*'|\S)+`),
		quoted:   regexp.MustCompile(`"([^"]*)"|'([^']*)'`),
		figure:   regexp.MustCompile(`\{\{\s*([\pL\pN_]+)\.([^{}]+?)\s*\}\}`),
		codeSpan: regexp.MustCompile("(?s)``.+?``|`[^`]+`"),
		date:     regexp.MustCompile(`([\s>])(\d{4}-\d\d-\d\d)`),
	}
})
