package render

import (
	"bufio"
	"strings"
)

var markdownEscaper = func() *strings.Replacer {
	var pairs []string
	for _, special := range "\\`*_[]<>|~&$" {
		pairs = append(pairs, string(special), `\`+string(special))
	}
	return strings.NewReplacer(pairs...)
}()

func writeMarkdown(out *bufio.Writer, r *result, options Options) error {
	g := newGrid(r, options)
	writeLine := func(cell func(*column) string) error {
		line := "|"
		for _, c := range g.columns {
			line += " " + cell(c) + " |"
		}
		_, err := out.WriteString(line + "\n")
		return err
	}
	_ = writeLine(func(c *column) string { return markdownEscaper.Replace(c.heading) })
	_ = writeLine(func(c *column) string {
		if c.isNumeric {
			return "---:"
		}
		return "---"
	})
	for row := range g.rows {
		if err := writeLine(func(c *column) string {
			if c.isNumeric {
				return row[c.index]
			}
			return markdownEscaper.Replace(row[c.index])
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
