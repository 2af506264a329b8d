package render

import (
	"bufio"

	"github.com/cclake/cclake/notebooks/prose"
)

func writeMarkdown(out *bufio.Writer, r *result, options Options) error {
	g := newGrid(r, options)
	writeLine := func(cell func(*column) string) error {
		cells := make([]string, len(g.columns))
		for i, c := range g.columns {
			cells[i] = cell(c)
		}
		_, err := out.WriteString(prose.MarkdownRow(cells) + "\n")
		return err
	}
	_ = writeLine(func(c *column) string { return prose.EscapeMarkdown(c.heading) })
	_ = writeLine(func(c *column) string { return prose.MarkdownRule(c.isNumeric) })
	for row := range g.rows {
		if err := writeLine(func(c *column) string {
			if c.isNumeric {
				return row[c.index]
			}
			return prose.EscapeMarkdown(row[c.index])
		}); err != nil {
			return err
		}
	}
	totals := g.totals()
	if totals == nil {
		return nil
	}
	return writeLine(func(c *column) string {
		if totals[c.index] == "" {
			return ""
		}
		return "**" + totals[c.index] + "**"
	})
}
