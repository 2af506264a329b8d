package notebooks

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

type blockKind string

const (
	sqlBlock      blockKind = "sql"
	queryBlock    blockKind = "query"
	chartBlock    blockKind = "chart"
	headlineBlock blockKind = "headline"
)

// A block is a fenced block that is run, such as ```sql totals hidden.
type block struct {
	kind blockKind
	name string
	body string
	// isHidden leaves out the table. isRequired ends the section, with the
	// reason, when there are no rows.
	isHidden, isRequired bool
}

// parseBlock returns nil for code in any other language.
func parseBlock(node *ast.CodeBlock, source []byte) (*block, error) {
	words := strings.Fields(strings.ToLower(node.Info.Value(source)))
	if len(words) == 0 {
		return nil, nil
	}
	b := &block{kind: blockKind(words[0]), body: strings.TrimSpace(string(node.Value.Bytes(source)))}
	switch b.kind {
	case sqlBlock, queryBlock, chartBlock, headlineBlock:
	default:
		return nil, nil
	}
	if b.body == "" {
		return nil, fmt.Errorf("the %s block is empty", b.kind)
	}
	for _, word := range words[1:] {
		switch {
		case word == "hidden":
			b.isHidden = true
		case word == "required":
			b.isRequired = true
		case b.name == "" && patterns().name.MatchString(word):
			b.name = word
		default:
			return nil, fmt.Errorf("unexpected %q: a block takes a name of letters, digits and _, `hidden` and `required`", word)
		}
	}
	return b, nil
}

// CommandLine splits a call of a saved query as a shell would. The call may
// be pasted whole, from `cclake query` on.
func CommandLine(call string) []string {
	words := patterns().word.FindAllString(strings.NewReplacer("\\\n", " ", "\u00a0", " ").Replace(call), -1)
	for _, prefix := range []string{"cclake", "query"} {
		if len(words) > 1 && words[0] == prefix {
			words = words[1:]
		}
	}
	for i, word := range words {
		words[i] = patterns().quoted.ReplaceAllString(word, "$1$2")
	}
	return words
}
