package githistory

import (
	"regexp"
	"strings"
	"sync"
)

// A document is a file as the client reads it.
type document struct {
	// text is without front matter, HTML comments and surrounding space.
	text    string
	imports []string
	// isConditional is set when the front matter limits a rule to some paths.
	isConditional bool
}

type syntax struct{ frontMatter, codeOrComment, reference *regexp.Regexp }

var markdown = sync.OnceValue(func() syntax {
	return syntax{
		frontMatter:   regexp.MustCompile(`(?s)\A---\r?\n.*?\n---[ \r]*(\n|\z)`),
		codeOrComment: regexp.MustCompile("(?s)```.*?```|~~~.*?~~~|`[^`\n]*`|<!--.*?-->\r?\n?"),
		reference:     regexp.MustCompile(`(?:^|\s)@((?:\\ |[^\s\\#])+)`),
	}
})

func parseDocument(content string) document {
	if strings.Contains(content, "\x00") {
		return document{} // the client imports only text
	}
	content = strings.TrimPrefix(content, "\ufeff")
	frontMatter := markdown().frontMatter.FindString(content)
	content = content[len(frontMatter):]

	doc := document{isConditional: strings.Contains(frontMatter, "\npaths:")}
	doc.text = strings.TrimSpace(markdown().codeOrComment.ReplaceAllStringFunc(content, func(found string) string {
		if strings.HasPrefix(found, "<!--") {
			return ""
		}
		return found
	}))
	prose := markdown().codeOrComment.ReplaceAllString(content, " ")
	for _, match := range markdown().reference.FindAllStringSubmatch(prose, -1) {
		doc.imports = append(doc.imports, strings.ReplaceAll(match[1], `\ `, " "))
	}
	return doc
}
