package blocks

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// newResult gives a notebook rows with the text that a terminal's table
// would have. The columns that such a table shows come first, in its order.
func newResult(table *catalog.Table, query *queries.Query) *notebooks.Result {
	shown := render.Shown(table, query.Layout)
	order := slices.Clone(shown)
	for i := range table.Columns {
		if !slices.Contains(shown, i) {
			order = append(order, i)
		}
	}

	result := &notebooks.Result{Reason: query.Empty, IsTransposed: query.Layout.IsTransposed, Rows: make([][]notebooks.Value, len(table.Rows))}
	for _, i := range order {
		name, kind := table.Columns[i].Name, table.Columns[i].Kind
		result.Columns = append(result.Columns, notebooks.Column{
			Name:      name,
			Label:     cmp.Or(query.Layout.Labels[name], render.Heading(name)),
			IsShown:   slices.Contains(shown, i),
			IsNumber:  kind.IsNumeric(),
			IsDollars: render.UnitOf(name) == render.Dollars,
			IsShare:   render.UnitOf(name) == render.Share,
		})
		values := make([]any, len(table.Rows))
		for j, row := range table.Rows {
			values[j] = row[i]
		}
		format := render.Formatter(name, values)
		for j, value := range values {
			text := format(value)
			result.Rows[j] = append(result.Rows[j], notebooks.Value{Data: plottable(value, text), Text: text})
		}
		if len(values) > 0 {
			result.Rows[0][len(result.Columns)-1].Figure = render.Cell(name, forProse(name, values[0]))
		}
	}
	return result
}

// forProse drops the decimals that a table keeps only to align a column.
func forProse(name string, value any) any {
	f, isFloat := value.(float64)
	unit := render.UnitOf(name)
	switch size := math.Abs(f); {
	case !isFloat:
	case unit == render.Dollars && size >= 0.1:
		return math.Round(f*100) / 100
	case unit == render.NoUnit && size >= 100:
		return math.Round(f)
	case unit == render.NoUnit && size >= 10:
		return math.Round(f*10) / 10
	case unit == render.NoUnit && size >= 0.1 && size < 1:
		return math.Round(f*1000) / 1000
	}
	return value
}

func plottable(value any, text string) any {
	if f, isNumber := catalog.Float(value); isNumber {
		return f
	}
	switch v := value.(type) {
	case nil, time.Time, string:
		return v
	case catalog.Day:
		return time.Time(v)
	}
	return text
}
