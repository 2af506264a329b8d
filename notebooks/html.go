package notebooks

import (
	"cmp"
	_ "embed" // for the page's template and style
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"github.com/cclake/cclake/notebooks/chart"
)

//go:embed page.html
var pageTemplate string

// CSS styles a page of studies, but for its charts.
//
//go:embed page.css
var CSS string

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
	// Title is set for a section of notes, which holds the Folded parts and opens on a click.
	Title  string
	Folded []htmlPart
}

// foldedTitles head the notes on method.
var foldedTitles = []string{"How to read it", "Limits"}

// WriteHTML writes the page as one file that loads nothing and runs no script.
func (p Page) WriteHTML(w io.Writer) error { return p.write(w, "page") }

// Articles returns just the studies, for a page that has CSS and that of the charts.
func (p Page) Articles() (template.HTML, error) {
	var articles strings.Builder
	err := p.write(&articles, "articles")
	return template.HTML(articles.String()), err
}

func (p Page) write(w io.Writer, name string) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"wide":     func(c *chart.Chart) template.HTML { return template.HTML(c.SVG(chart.Wide)) },
		"narrow":   func(c *chart.Chart) template.HTML { return template.HTML(c.SVG(chart.Narrow)) },
		"sentence": Sentence,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}

	var articles []article
	for _, study := range p.Studies {
		a, err := study.article(min(len(p.Studies)-1, 1))
		if err != nil {
			return err
		}
		articles = append(articles, a)
	}
	return page.ExecuteTemplate(w, name, map[string]any{
		"Page": p, "Title": cmp.Or(p.Title, articles[0].Title, articles[0].Name),
		"Articles": articles, "CSS": template.CSS(CSS + chart.CSS),
	})
}

// article renders the study's prose, with its headings lowered by some levels.
func (s *Study) article(lower int) (article, error) {
	// The renderer leaves out raw HTML and dangerous links.
	markdown, renderer := newParser(), html.New(html.WithExtensions(extension.NewTableHTMLRenderer(), extension.NewStrikethroughHTMLRenderer()))
	a := article{Name: s.name, Sources: s.proseSources}
	parts := &a.Parts
	for _, p := range s.parts {
		context := parser.NewContext()
		for _, link := range s.links {
			context.AddLinkDefinition(link)
		}
		source := []byte(p.prose)
		document := markdown.Parse(source, parser.WithContext(context))
		if heading, ok := document.FirstChild().(*ast.Heading); ok {
			heading.Level = min(heading.Level+lower, 6)
			title := ""
			if lines := heading.Source(); len(lines) > 0 {
				title = string(lines[0].Bytes(source))
			}
			a.Title, parts = cmp.Or(a.Title, title), &a.Parts
			if slices.Contains(foldedTitles, title) {
				a.Parts = append(a.Parts, htmlPart{Title: title})
				parts = &a.Parts[len(a.Parts)-1].Folded
				continue
			}
		}
		var prose strings.Builder
		if err := renderer.Render(&prose, source, document); err != nil {
			return a, err
		}
		*parts = append(*parts, htmlPart{part: p, Prose: keepDatesWhole(prose.String())})
	}
	return a, nil
}

// Sentence sets plain text, in which only backquotes have a meaning.
func Sentence(text string) template.HTML {
	return keepDatesWhole(patterns().codeSpan.ReplaceAllStringFunc(template.HTMLEscapeString(text), func(code string) string {
		return "<code>" + strings.Trim(code, "`") + "</code>"
	}))
}

// keepDatesWhole marks the dates in safe HTML, so that no line breaks at their hyphens.
func keepDatesWhole(safe string) template.HTML {
	return template.HTML(patterns().date.ReplaceAllString(safe, "$1<time>$2</time>"))
}
