package render

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// A grid is a result as people see it: chosen columns, formatted cells and totals.
type grid struct {
	result  *result
	columns []*column
	isFloor bool
	// unpriced and compared are the indexes of those columns, or -1.
	unpriced, compared int
	hasLeftOut         bool // of the totals
}

type column struct {
	index         int // in a row
	name, heading string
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
	g.unpriced = slices.IndexFunc(r.columns, func(c catalog.Column) bool { return c.Name == "unpriced_requests" })
	g.compared = slices.IndexFunc(r.columns, func(c catalog.Column) bool { return c.Name == layout.Compared })
	for i, source := range r.columns {
		values := make([]any, len(r.sample))
		for j, row := range r.sample {
			values[j] = row[i]
		}
		c := &column{
			index:     i,
			name:      source.Name,
			heading:   cmp.Or(layout.Labels[source.Name], Heading(source.Name)),
			format:    Formatter(source.Name, values),
			isNumeric: source.Kind.IsNumeric(),
			squeeze:   squeezeOf(source, options.IsVerbatim),
			isSummed:  slices.Contains(layout.Total, source.Name),
		}
		if options.IsVerbatim {
			c.heading, c.format = Line(source.Name), verbatim(source.Kind, c.format)
		}
		// An empty cost says that nothing is priced, which a missing column would not.
		isBlank := r.isWhole && len(values) > 0 && source.Name != "cost_usd" &&
			!slices.ContainsFunc(values, func(value any) bool { return value != nil })
		isChosen := len(layout.Show) == 0 || slices.Contains(layout.Show, source.Name)
		if options.IsVerbatim || isChosen && !isBlank {
			g.columns = append(g.columns, c)
		}
	}
	slices.SortStableFunc(g.columns, func(a, b *column) int {
		return slices.Index(layout.Show, a.name) - slices.Index(layout.Show, b.name)
	})
	return g
}

// Shown returns the indexes of the columns that a table would show, in order.
func Shown(table *catalog.Table, layout queries.Layout) (indexes []int) {
	for _, c := range newGrid(&result{columns: table.Columns, sample: table.Rows, isWhole: true}, Options{Layout: layout}).columns {
		indexes = append(indexes, c.index)
	}
	return indexes
}

// verbatim spells values as SQL does, where a report would simplify them.
func verbatim(kind catalog.Kind, format func(any) string) func(any) string {
	return func(value any) string {
		if t, ok := value.(time.Time); ok {
			return t.Format(time.DateTime)
		}
		if kind == catalog.KindBoolean || kind == catalog.KindList {
			return Line(exact(value))
		}
		return format(value)
	}
}

// cells formats a row. A cell is at its column's index.
func (g *grid) cells(row []any) []string {
	cells := make([]string, len(row))
	for _, c := range g.columns {
		cells[c.index] = c.format(row[c.index])
	}
	return cells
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

func (g *grid) add(row []any) {
	if g.compared >= 0 && row[g.compared] == nil {
		g.hasLeftOut = true
		return
	}
	if g.unpriced >= 0 {
		unpriced, _ := toFloat(row[g.unpriced])
		g.isFloor = g.isFloor || unpriced > 0
	}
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
		if cells[c.index] = c.format(c.sum); g.isFloor && strings.HasSuffix(c.name, "cost_usd") {
			cells[c.index] = "≥" + strings.TrimPrefix(cells[c.index], "<")
		}
	}
	return cells
}
