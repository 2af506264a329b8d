package render

import (
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// Sheet is a table's chosen columns, formatted cells and totals, for a front end that lays them out itself.
type Sheet struct {
	Columns []SheetColumn
	// Rows and Totals have a cell for every column of the table. Totals is nil if there are none.
	Rows   [][]string
	Totals []string
	// Bars has each row's fraction of the largest value, if the layout has a bar.
	Bars []float64
}

// SheetColumn is a column that is shown.
type SheetColumn struct {
	queries.Style
	Index             int // in a row
	Name              string
	IsNumeric, IsTime bool
}

// NewSheet formats the rows from one index up to another. The totals are of all rows.
func NewSheet(t *table.Table, options Options, from, to int) (s Sheet) {
	g := newGrid(&result{columns: t.Columns, sample: t.Rows, rest: t.Stream(), isWhole: true, count: len(t.Rows)}, options)
	for _, c := range g.columns {
		column := SheetColumn{Style: c.style, Index: c.index, Name: c.name, IsNumeric: c.isNumeric}
		column.Heading = c.heading
		column.IsTime = t.Columns[c.index].Kind == table.KindTime || t.Columns[c.index].Kind == table.KindDay
		s.Columns = append(s.Columns, column)
	}
	for _, row := range t.Rows {
		g.add(row)
	}
	bar := newBar(g, options.Layout.Bar)
	for _, row := range t.Rows[from:to] {
		s.Rows = append(s.Rows, g.cells(row))
		if bar != nil {
			s.Bars = append(s.Bars, bar.fraction(row))
		}
	}
	s.Totals = g.totals()
	return s
}
