package render

import (
	"bufio"
	"iter"
	"slices"
	"strings"
)

// A printer draws lines of cells. Its writer remembers the first error, so
// only the loop over rows needs to check.
type printer struct {
	out *bufio.Writer
	Options
}

func writeTable(out *bufio.Writer, r *result, options Options) (dropped []string, err error) {
	if len(r.sample) == 0 {
		return nil, nil
	}
	if r.columns[0].Name == "explain_key" && len(r.columns) == 2 { // a plan is drawn already
		for row := range r.all {
			_, err = out.WriteString(Text(exact(row[1])))
		}
		return nil, err
	}
	p, g := printer{out, options}, newGrid(r, options)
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
	measureColumns(g.columns, sample)
	kept, dropped, ok := fit(g.columns, options.Width, droppable(g, options), len(options.Layout.Drop))
	if !ok {
		return nil, p.blocks(g)
	}
	g.columns = kept
	if err := p.table(kept, g.rows); err != nil {
		return nil, err
	}
	if totals := g.totals(); totals != nil {
		p.rule(kept)
		err = p.row(kept, totals, true)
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
	}
	return nil
}

func (p printer) rule(columns []*column) {
	rules := make([][]string, len(columns))
	for i, c := range columns {
		rules[i] = []string{strings.Repeat("─", c.width)}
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
