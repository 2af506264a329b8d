package render

import (
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// A grid is a result as people see it: chosen columns, formatted cells and totals.
type grid struct {
	result  *result
	columns []*column
	isFloor bool
	bar     *bar // only in a terminal's table
	// unpriced and compared are the indexes of those columns, or -1.
	unpriced, compared int
	hasLeftOut         bool // of the totals
}

type column struct {
	index         int // in a row
	name, heading string
	style         queries.Style
	format        func(any) string
	isNumeric     bool
	squeeze       squeeze
	isSummed      bool
	sum           any // nil until a value is added, so that unknown stays unknown

	natural, least, width int // in terminal cells; see fit
}

func newGrid(r *result, options Options) *grid {
	g := &grid{result: r, isFloor: options.IsFloor}
	layout := options.Layout
	g.unpriced = slices.IndexFunc(r.columns, func(c table.Column) bool { return layout.Style(c.Name).CountsUnpriced })
	g.compared = table.Index(r.columns, layout.Compared)
	g.isFloor = g.isFloor || slices.ContainsFunc(r.sample, g.hasUnpriced)
	var names []string
	for _, source := range r.columns {
		names = append(names, source.Name)
	}
	shown := layout.Shown(names)
	for i, source := range r.columns {
		values := make([]any, len(r.sample))
		for j, row := range r.sample {
			values[j] = row[i]
		}
		style := layout.Style(source.Name)
		c := &column{
			style:     style,
			index:     i,
			name:      source.Name,
			heading:   Line(style.Heading),
			format:    Formatter(style.Unit, values),
			isNumeric: source.Kind.IsNumeric(),
			squeeze:   squeezeOf(source.Kind, style.Fit, options.IsVerbatim),
			isSummed:  slices.Contains(layout.Total, source.Name),
		}
		if options.IsVerbatim {
			c.heading, c.format = Line(source.Name), verbatim(c.format)
		}
		// An empty cost says that nothing is priced, which a missing column would not.
		isBlank := r.isWhole && len(values) > 0 && !style.IsEssential &&
			!slices.ContainsFunc(values, func(value any) bool { return value != nil })
		if options.IsVerbatim || slices.Contains(shown, source.Name) && !isBlank {
			g.columns = append(g.columns, c)
		}
	}
	if len(layout.Show) > 0 {
		slices.SortStableFunc(g.columns, func(a, b *column) int { return slices.Index(shown, a.name) - slices.Index(shown, b.name) })
	}
	return g
}

// Shown returns the indexes of the columns that a table would show, in order.
func Shown(t *table.Table, layout queries.Layout) (indexes []int) {
	for _, c := range newGrid(&result{columns: t.Columns, sample: t.Rows, isWhole: true}, Options{Layout: layout}).columns {
		indexes = append(indexes, c.index)
	}
	return indexes
}

// verbatim spells values as SQL does, where a report would simplify them.
func verbatim(format func(any) string) func(any) string {
	return func(value any) string {
		switch v := value.(type) {
		case time.Time:
			return v.Format(time.DateTime)
		case bool, []any:
			return Line(exact(value))
		}
		return format(value)
	}
}

// cells formats a row. A cell is at its column's index.
func (g *grid) cells(row []any) []string {
	cells := make([]string, len(row))
	for _, c := range g.columns {
		cells[c.index] = g.marked(c, c.format(row[c.index]))
	}
	if g.bar != nil {
		cells = append(cells, g.bar.draw(row))
	}
	return cells
}

// marked says of a share that it is only of what has a price.
func (g *grid) marked(c *column, cell string) string {
	if g.isFloor && c.style.IsCostShare && cell != "" {
		return "~" + strings.TrimPrefix(cell, "<")
	}
	return cell
}

// rows yields the cells of every row, once.
func (g *grid) rows(yield func([]string) bool) {
	for _, c := range g.columns {
		c.sum = nil
	}
	for row := range g.result.all {
		g.add(row)
		if !yield(g.cells(row)) {
			return
		}
	}
}

// hasUnpriced reports whether a row is in the totals, and counts requests without a price.
func (g *grid) hasUnpriced(row []any) bool {
	if g.unpriced < 0 || g.compared >= 0 && row[g.compared] == nil {
		return false
	}
	unpriced, _ := toFloat(row[g.unpriced])
	return unpriced > 0
}

func (g *grid) add(row []any) {
	if g.compared >= 0 && row[g.compared] == nil {
		g.hasLeftOut = true
		return
	}
	g.isFloor = g.isFloor || g.hasUnpriced(row)
	for _, c := range g.columns {
		if value, isFinite := toFloat(row[c.index]); c.isSummed && isFinite {
			sum, _ := toFloat(c.sum)
			c.sum = sum + value
		}
	}
}

// totals returns the totals of the rows added so far, or nil if there are none.
func (g *grid) totals() []string {
	if g.result.rest.Err() != nil || !slices.ContainsFunc(g.columns, func(c *column) bool { return c.sum != nil }) {
		return nil
	}
	cells := make([]string, len(g.result.columns))
	if i := slices.IndexFunc(g.columns, func(c *column) bool { return !c.isSummed }); i >= 0 {
		cells[g.columns[i].index] = "Total"
		if g.hasLeftOut {
			cells[g.columns[i].index] = "Compared"
		}
	}
	for _, c := range g.columns {
		if c.sum == nil {
			continue
		}
		cells[c.index] = g.marked(c, c.format(c.sum))
		if g.isFloor && c.style.IsCost {
			cells[c.index] = "≥" + strings.TrimPrefix(cells[c.index], "<")
		}
	}
	return cells
}
