package web

import (
	"html/template"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"

	"github.com/cclake/cclake/internal/render"
)

// markdownParser knows no links, images or HTML, so those stay the text that they were written as.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 1), util.Prioritized(parser.NewListParser(), 2),
			util.Prioritized(parser.NewListItemParser(), 3), util.Prioritized(parser.NewCodeBlockParser(), 4),
			util.Prioritized(parser.NewATXHeadingParser(), 5), util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
			util.Prioritized(parser.NewBlockquoteParser(), 7), util.Prioritized(parser.NewParagraphParser(), 8),
		),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewEmphasisParser(), 2)),
		parser.WithExtensions(extension.NewTableParser()),
	)
})

var markdownRenderer = sync.OnceValue(func() html.Renderer {
	// The content security policy allows no style attribute.
	tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return html.New(html.WithHardWraps(), html.WithExtensions(tables))
})

// markdown sets the text of a transcript.
func markdown(text string) (template.HTML, error) {
	source := []byte(render.Text(text))
	var out strings.Builder
	err := markdownRenderer().Render(&out, source, markdownParser().Parse(source))
	return template.HTML(out.String()), err
}
