package notebooks

import (
	"cmp"
	_ "embed" // for the page's template and style
	"html/template"
	"io"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/cclake/cclake/notebooks/chart"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageCSS string
)

// Page is one or more studies, and the circumstances in which they were run.
type Page struct {
	// Title stands above several studies. A lone study has only its own heading.
	Title string
	// Dateline says when the page was made, and of which data.
	Dateline string
	// Warnings qualify every figure of the page.
	Warnings []string
	Studies  []*Study
}

type article struct {
	Name, Title string
	Parts       []htmlPart
	Sources     []*source
}

type htmlPart struct {
	part
	Prose template.HTML
}

// WriteHTML writes the page as one file that loads nothing and runs no script.
func (p Page) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"wide":     func(c *chart.Chart) template.HTML { return template.HTML(c.SVG(chart.Wide)) },
		"narrow":   func(c *chart.Chart) template.HTML { return template.HTML(c.SVG(chart.Narrow)) },
		"sentence": sentence,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}

	markdown := newMarkdown()
	var articles []article
	for _, study := range p.Studies {
		a, err := study.article(markdown, min(len(p.Studies)-1, 1))
		if err != nil {
			return err
		}
		articles = append(articles, a)
	}
	return page.Execute(w, map[string]any{
		"Page": p, "Title": cmp.Or(p.Title, articles[0].Title, articles[0].Name),
		"Articles": articles, "CSS": template.CSS(pageCSS + chart.CSS),
	})
}

// article renders the study's prose, with its headings lowered by some levels.
func (s *Study) article(markdown goldmark.Markdown, lower int) (article, error) {
	a := article{Name: s.name, Sources: s.proseSources}
	for _, p := range s.parts {
		context := parser.NewContext()
		for _, link := range s.links {
			context.AddReference(link)
		}
		source := []byte(p.prose)
		document := markdown.Parser().Parse(text.NewReader(source), parser.WithContext(context))
		if heading, ok := document.FirstChild().(*ast.Heading); ok {
			heading.Level = min(heading.Level+lower, 6)
			a.Title = cmp.Or(a.Title, string(heading.Lines().Value(source)))
		}
		var prose strings.Builder
		if err := markdown.Renderer().Render(&prose, source, document); err != nil {
			return a, err
		}
		a.Parts = append(a.Parts, htmlPart{p, keepDatesWhole(prose.String())})
	}
	return a, nil
}

// sentence sets plain text, in which only backquotes have a meaning.
func sentence(text string) template.HTML {
	return keepDatesWhole(patterns().codeSpan.ReplaceAllStringFunc(template.HTMLEscapeString(text), func(code string) string {
		return "<code>" + strings.Trim(code, "`") + "</code>"
	}))
}

// keepDatesWhole marks the dates in safe HTML, so that no line breaks at their hyphens.
func keepDatesWhole(safe string) template.HTML {
	return template.HTML(patterns().date.ReplaceAllString(safe, "$1<time>$2</time>"))
}
