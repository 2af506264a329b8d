package render

import "github.com/cclake/cclake/queries"

// transpose turns g's columns into lines, under the first column's values as
// headings. It fails if the rows are too many for the width.
func (p printer) transpose(g *grid, rows [][]string) (columns []*column, lines [][]string, ok bool) {
	if len(g.columns) < 2 {
		return nil, nil, false
	}
	columns = []*column{{squeeze: wrapped}}
	for i, row := range rows {
		columns = append(columns, &column{index: i + 1, heading: row[g.columns[0].index], isNumeric: true})
	}
	for _, c := range g.columns[1:] {
		line := []string{c.heading}
		for _, row := range rows {
			line = append(line, row[c.index])
		}
		lines = append(lines, line)
	}
	measureColumns(columns, lines)
	return columns, lines, squeezeInto(columns, p.Width, comfortableWidth)
}

// blocks prints each row as lines of heading and value, which needs little width.
func (p printer) blocks(g *grid) error {
	label, numberWidth := &column{}, 0
	for _, c := range g.columns {
		label.width = max(label.width, width(c.heading))
		for _, row := range g.result.sample {
			if c.isNumeric {
				numberWidth = max(numberWidth, width(c.format(row[c.index])))
			}
		}
	}
	textWidth := max(leastWidth, p.Width-label.width-len(gap))
	separator := ""
	block := func(cells []string, skipsEmpty bool) error {
		_, err := p.out.WriteString(separator)
		separator = "\n"
		for _, c := range g.columns {
			value := &column{index: 1, width: textWidth, squeeze: min(c.squeeze, wrapped)}
			if c.style.Fit == queries.OwnLine {
				value.squeeze = never
			}
			if c.isNumeric {
				value = &column{index: 1, width: numberWidth, isNumeric: true}
			}
			if cells[c.index] != "" || !skipsEmpty {
				err = p.row([]*column{label, value}, []string{c.heading, cells[c.index]}, false)
			}
		}
		return err
	}
	for cells := range g.rows {
		if err := block(cells, false); err != nil {
			return err
		}
	}
	if totals := g.totals(); totals != nil && g.result.count > 1 {
		return block(totals, true)
	}
	return nil
}
