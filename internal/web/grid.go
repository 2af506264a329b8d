package web

import (
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// A grid is a page of a table, with a link in each cell that names something.
type grid struct {
	Headings     []cell
	Rows         []gridRow
	Totals       []cell
	HasBars      bool
	IsTransposed bool
	// Count is the number of rows on all pages.
	Count int64
	Pager *pager
}

type gridRow struct {
	Cells []cell
	Bar   float64
}

type cell struct {
	Text, Class string
	// Whole is the text, if that is shortened.
	Whole   string
	Address string
	// Order is how a heading's column is sorted, in the words of aria-sort.
	Order string
}

// IsCode reports whether the cell is a setting or a command, which may be of any length.
func (c cell) IsCode() bool { return strings.HasPrefix(c.Class, "code") }

// longText is the length from which a cell may take several lines.
const longText = 40

type gridOptions struct {
	render.Options
	// rowsPerPage is zero for a table on one page.
	rowsPerPage int
	// sort is the table's order, if its headings can change that.
	sort *string
	// narrowed is the page that a link to a day or a project leads to.
	narrowed address
}

func (v *visit) grid(t *table.Table, options gridOptions) (*grid, error) {
	g := &grid{Count: int64(len(t.Rows)), IsTransposed: options.Layout.IsTransposed}
	from, to := 0, len(t.Rows)
	if size := options.rowsPerPage; size > 0 {
		pages := (len(t.Rows) + size - 1) / size
		page, err := v.pageNumber(pages)
		if err != nil {
			return nil, err
		}
		from, to, g.Pager = (page-1)*size, min(page*size, to), newPager(v.here, page, pages)
	}
	if !options.IsVerbatim {
		if err := v.Reader.FillOpenings(v.ctx, &table.Table{Columns: t.Columns, Rows: t.Rows[from:to]}); err != nil {
			return nil, err
		}
	}

	sheet := render.NewSheet(t, options.Options, from, to)
	g.HasBars = len(sheet.Bars) > 0
	for _, column := range sheet.Columns {
		g.Headings = append(g.Headings, v.heading(column, options))
		if sheet.Totals != nil && len(t.Rows) > 1 {
			g.Totals = append(g.Totals, cell{Text: sheet.Totals[column.Index], Class: classOf(column, options)})
		}
	}
	for i, texts := range sheet.Rows {
		var row gridRow
		links := v.rowLinks(t.Columns, t.Rows[from+i], options.narrowed)
		for _, column := range sheet.Columns {
			c := cell{Text: texts[column.Index], Class: classOf(column, options), Address: links[column.Index]}
			if !options.IsVerbatim {
				c.shorten(column.Fit)
			}
			if strings.HasPrefix(c.Class, "text") && len(c.Text) > longText {
				c.Class += " long"
			}
			row.Cells = append(row.Cells, c)
		}
		if g.HasBars {
			row.Bar = sheet.Bars[i]
		}
		g.Rows = append(g.Rows, row)
	}
	return g, nil
}

func (v *visit) heading(column render.SheetColumn, options gridOptions) cell {
	c := cell{Text: column.Heading, Class: classOf(column, options)}
	if options.sort == nil {
		return c
	}
	next := column.Name
	switch *options.sort {
	case column.Name, column.Name + ":desc":
		c.Order, next = "descending", column.Name+":asc"
	case column.Name + ":asc":
		c.Order = "ascending"
	}
	c.Address = v.here.Without(pageParam).With(sortParam, next).String()
	return c
}

var fitClasses = map[queries.Fit]string{
	queries.Wrap: "text", queries.OwnLine: "code", queries.WrapWords: "name", queries.CutRight: "title", queries.CutLeft: "path", queries.CutToPrefix: "id",
}

func classOf(column render.SheetColumn, options gridOptions) string {
	class := fitClasses[column.Fit]
	switch {
	case column.IsNumeric:
		class = "number"
	case column.IsTime:
		class = "when"
	case options.IsVerbatim:
		class = "text"
	}
	if slices.Contains(options.Layout.Drop, column.Name) {
		class += " minor"
	}
	return class
}

func (c *cell) shorten(fit queries.Fit) {
	const prefixLength = 8
	switch fit {
	case queries.CutToPrefix:
		c.Whole, c.Text = c.Text, strings.ToValidUTF8(c.Text[:min(len(c.Text), prefixLength)], "")
	case queries.CutLeft:
		c.Whole, c.Text = c.Text, shortPath(c.Text)
	case queries.CutRight:
		c.Whole = c.Text
	}
}
