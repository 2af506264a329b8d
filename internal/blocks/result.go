package blocks

import (
	"math"
	"slices"
	"time"

	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/queries"
)

// newResult gives a notebook rows with the text that a terminal's table
// would have. The columns that such a table shows come first, in its order.
func newResult(t *table.Table, query *queries.Query) *notebooks.Result {
	shown := render.Shown(t, query.Layout)
	order := slices.Clone(shown)
	for i := range t.Columns {
		if !slices.Contains(shown, i) {
			order = append(order, i)
		}
	}

	result := &notebooks.Result{Reason: query.Empty, IsTransposed: query.Layout.IsTransposed, Rows: make([][]notebooks.Value, len(t.Rows))}
	for _, i := range order {
		name, kind := t.Columns[i].Name, t.Columns[i].Kind
		style := query.Layout.Style(name)
		result.Columns = append(result.Columns, notebooks.Column{
			Name:      name,
			Label:     render.Line(style.Heading),
			IsShown:   slices.Contains(shown, i),
			IsNumber:  kind.IsNumeric(),
			IsDollars: style.Unit == queries.Dollars,
			IsShare:   style.Unit == queries.Share,
		})
		values := make([]any, len(t.Rows))
		for j, row := range t.Rows {
			values[j] = row[i]
		}
		format := render.Formatter(style.Unit, values)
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
	unit := queries.StyleOf(name).Unit
	isPlain := unit == queries.NoUnit || unit == queries.Estimate || unit == queries.Intercept
	switch size := math.Abs(f); {
	case !isFloat:
	case unit == queries.Dollars && size >= 0.1:
		return math.Round(f*100) / 100
	case isPlain && size >= 100:
		return math.Round(f)
	case isPlain && size >= 10:
		return math.Round(f*10) / 10
	case isPlain && size >= 0.1 && size < 1:
		return math.Round(f*1000) / 1000
	}
	return value
}

func plottable(value any, text string) any {
	if f, isNumber := table.Float(value); isNumber {
		return f
	}
	switch v := value.(type) {
	case nil, time.Time, string:
		return v
	case table.Day:
		return time.Time(v)
	}
	return text
}
