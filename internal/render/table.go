package render

import (
	"bufio"
	"iter"
	"slices"
	"strings"

	"github.com/cclake/cclake/queries"
)

// A printer draws lines of cells. Its writer remembers the first error, so
// only the loop over rows needs to check.
type printer struct {
	out *bufio.Writer
	Options
	// beneath are the columns whose cells get a line each, below their row.
	beneath []*column
}

func writeTable(out *bufio.Writer, r *result, options Options) (dropped []string, err error) {
	if len(r.sample) == 0 {
		return nil, nil
	}
	if last := len(r.columns) - 1; options.Layout.Style(r.columns[last].Name).IsDrawing {
		for row := range r.all {
			_, err = out.WriteString(Text(exact(row[last])))
		}
		return nil, err
	}
	p, g := printer{out: out, Options: options}, newGrid(r, options)
	sample := make([][]string, len(r.sample))
	for i, row := range r.sample {
		sample[i] = g.cells(row)
		g.add(row)
	}
	if totals := g.totals(); totals != nil {
		sample = append(sample, totals)
	}
	if options.Layout.IsTransposed && r.isWhole {
		if len(r.sample) == 1 {
			return nil, p.blocks(g)
		}
		if columns, lines, ok := p.transpose(g, sample); ok {
			r.count = len(r.sample)
			return nil, p.table(columns, slices.Values(lines))
		}
	}
	columns := slices.Clone(g.columns)
	if options.Width > 0 && !options.IsVerbatim {
		columns, p.beneath = splitOffLines(columns)
		g.bar = newBar(g, options.Layout.Bar)
	}
	measureColumns(columns, sample)
	if g.bar != nil {
		columns = append(columns, g.bar.column)
	}
	kept, dropped, ok := fit(columns, options.Width, sacrifices(columns, g, options))
	if !ok {
		return nil, p.blocks(g)
	}
	if err := p.table(kept, g.rows); err != nil {
		return nil, err
	}
	if totals := g.totals(); totals != nil {
		p.rule(kept)
		err = p.row(kept, append(totals, ""), true) // with an empty bar
	}
	return dropped, err
}

func (p printer) table(columns []*column, rows iter.Seq[[]string]) error {
	headings, height := make([][]string, len(columns)), 0
	for i, c := range columns {
		headings[i] = Wrap(c.heading, c.width)
		height = max(height, len(headings[i]))
	}
	for i, lines := range headings { // headings sit on the rule
		headings[i] = append(make([]string, height-len(lines)), lines...)
	}
	_ = p.lines(columns, headings, true)
	p.rule(columns)
	for cells := range rows {
		if err := p.row(columns, cells, false); err != nil {
			return err
		}
		p.linesBeneath(cells)
	}
	return nil
}

// splitOffLines takes out the columns that must never wrap, unless there are no others.
func splitOffLines(columns []*column) (inRow, beneath []*column) {
	for i, c := range columns {
		if c.style.Fit == queries.OwnLine && i > 0 {
			beneath = append(beneath, c)
		} else {
			inRow = append(inRow, c)
		}
	}
	return inRow, beneath
}

// linesBeneath leaves long lines to the terminal, which wraps them so that they can be copied.
func (p printer) linesBeneath(cells []string) {
	for _, c := range p.beneath {
		if cells[c.index] != "" {
			_, _ = p.out.WriteString("  " + c.heading + ": " + cells[c.index] + "\n")
		}
	}
}

func (p printer) rule(columns []*column) {
	rules := make([][]string, len(columns))
	for i, c := range columns {
		if c.squeeze != drawn {
			rules[i] = []string{strings.Repeat("─", c.width)}
		}
	}
	_ = p.lines(columns, rules, false)
}

func (p printer) row(columns []*column, cells []string, isBold bool) error {
	lines := make([][]string, len(columns))
	for i, c := range columns {
		if lines[i] = []string{cells[c.index]}; p.Width > 0 {
			lines[i] = c.squeeze.lines(cells[c.index], c.width)
		}
	}
	return p.lines(columns, lines, isBold)
}

// lines prints a row whose cells may each have several lines.
func (p printer) lines(columns []*column, cells [][]string, isBold bool) (err error) {
	for n := 0; slices.ContainsFunc(cells, func(lines []string) bool { return n < len(lines) }); n++ {
		var line strings.Builder
		for i, c := range columns {
			text := ""
			if n < len(cells[i]) {
				text = cells[i][n]
			}
			padding := strings.Repeat(" ", max(0, c.width-width(text)))
			if c.isNumeric {
				line.WriteString(padding + text + gap)
			} else {
				line.WriteString(text + padding + gap)
			}
		}
		text := strings.TrimRight(line.String(), " ")
		if isBold && p.IsStyled {
			text = Bold(text)
		}
		_, err = p.out.WriteString(text + "\n")
	}
	return err
}

// Bold sets safe text in a terminal's bold type.
func Bold(text string) string { return "\x1b[1m" + text + "\x1b[0m" }
