package render

import (
	"bufio"
	"math"
	"strconv"
	"strings"
)

// writeTabs spends no character on padding or escapes. The headings are the
// columns' names, since those are what SQL and --sort take.
func writeTabs(out *bufio.Writer, r *result, options Options) error {
	g := newGrid(r, options)
	writeLine := func(cells []string) error {
		shown := make([]string, len(g.columns))
		for i, c := range g.columns {
			shown[i] = cells[c.index]
		}
		_, err := out.WriteString(strings.Join(shown, "\t") + "\n")
		return err
	}
	names := make([]string, len(r.columns))
	for _, c := range g.columns {
		names[c.index] = Line(c.name)
		if options.IsVerbatim && c.isNumeric {
			c.format = plainNumber
		}
	}
	_ = writeLine(names)
	for cells := range g.rows {
		if err := writeLine(cells); err != nil {
			return err
		}
	}
	if totals := g.totals(); totals != nil {
		return writeLine(totals)
	}
	return nil
}

// plainNumber keeps four decimals, or four digits of a number that is smaller than 1.
func plainNumber(value any) string {
	f, isFloat := value.(float64)
	switch {
	case !isFloat:
		return exact(value)
	case math.Abs(f) < 1:
		return strconv.FormatFloat(f, 'g', 4, 64)
	}
	return exact(math.Round(f*1e4) / 1e4)
}
