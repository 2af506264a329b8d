package notebooks

import (
	"fmt"
	"io"
	"strings"

	"github.com/cclake/cclake/notebooks/prose"
)

// WriteMarkdown writes the page as Markdown. Each chart goes to saveChart as
// the text of an SVG file, which returns the address to show it from, if any.
func (p Page) WriteMarkdown(w io.Writer, saveChart func(svg string) (address string, err error)) error {
	var pieces []string
	for _, study := range p.Studies {
		for _, part := range study.parts {
			switch {
			case part.Chart != nil:
				address, err := saveChart(part.Chart.File())
				if err != nil {
					return err
				}
				title := prose.EscapeMarkdown(part.Chart.Title)
				if title != "" {
					pieces = append(pieces, "**"+title+"**")
				}
				if address == "" {
					pieces = append(pieces, "*A chart, which only a saved page shows.*")
				} else {
					pieces = append(pieces, fmt.Sprintf("![%s](%s)", title, address))
				}
			case part.Table != nil:
				pieces = append(pieces, part.Table.markdown())
			case part.Headlines != nil:
				var items []string
				for _, h := range part.Headlines {
					items = append(items, fmt.Sprintf("- **%s** %s", prose.EscapeMarkdown(h.Value), prose.EscapeMarkdown(h.Caption)))
				}
				pieces = append(pieces, strings.Join(items, "\n"))
			case part.Note != "":
				pieces = append(pieces, "*"+part.Note+"*")
			default:
				pieces = append(pieces, part.prose)
			}
		}
	}
	pieces = append(pieces, "---", prose.EscapeMarkdown(strings.Join(append(p.Warnings, p.Dateline), " ")))
	_, err := io.WriteString(w, strings.Join(pieces, "\n\n")+"\n")
	return err
}

func (t *table) markdown() string {
	var labels, rules []string
	for _, column := range t.Columns {
		labels = append(labels, column.Label)
		rules = append(rules, prose.MarkdownRule(column.IsNumber))
	}
	lines := []string{markdownRow(labels), prose.MarkdownRow(rules)}
	for _, row := range t.Rows {
		lines = append(lines, markdownRow(row))
	}
	if t.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("\n*And %d more rows.*", t.Omitted))
	}
	return strings.Join(lines, "\n")
}

func markdownRow(cells []string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = prose.EscapeMarkdown(cell)
	}
	return prose.MarkdownRow(escaped)
}
