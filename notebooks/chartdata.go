package notebooks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/cclake/cclake/notebooks/chart"
)

// maxCategories is the most bars that get a label each.
const maxCategories = 60

// read turns rows into a chart. Rows with a null coordinate are left out.
func (spec chartSpec) read(data *Result) (*chart.Chart, error) {
	if data.RowCount > MaxRows {
		return nil, fmt.Errorf("the data has %d rows, and a chart can draw %d: sum or sample them in SQL", data.RowCount, MaxRows)
	}
	if spec.kind == chart.Flame {
		return spec.readFlames(data)
	}
	x, err := data.column(spec.x)
	if err != nil {
		return nil, err
	}
	c := &chart.Chart{Kind: spec.kind, X: axisOf(data.Columns[x], spec.xLabel)}
	ys := spec.y
	if spec.kind == chart.Histogram {
		ys = []string{spec.x}
	}
	for _, name := range ys {
		y, err := data.column(name)
		if err != nil {
			return nil, err
		}
		c.Y = axisOf(data.Columns[y], spec.yLabel)
		if err := spec.addSeries(c, data, x, y); err != nil {
			return nil, err
		}
	}
	switch {
	case spec.kind == chart.Histogram:
		c.Y = chart.Axis{Label: cmp.Or(spec.yLabel, "Rows")}
	case len(ys) > 1:
		c.Y.Label = spec.yLabel
	}
	if n := len(c.X.Categories); n > maxCategories {
		return nil, fmt.Errorf("%s has %d different values, and a chart can label %d: add a limit", spec.x, n, maxCategories)
	}
	c.MergeMinorSeries()
	return c, nil
}

func (spec chartSpec) addSeries(c *chart.Chart, data *Result, x, y int) error {
	nameOf := func([]Value) string { return "" }
	if len(spec.y) > 1 {
		nameOf = func([]Value) string { return data.Columns[y].Label }
	}
	if spec.series != "" {
		series, err := data.column(spec.series)
		if err != nil {
			return err
		}
		nameOf = func(row []Value) string { return cmp.Or(row[series].Text, "none") }
	}

	for _, row := range data.Rows {
		if _, isText := row[y].Data.(string); isText {
			return fmt.Errorf("%s holds text, and the chart needs numbers there", data.Columns[y].Name)
		}
		height, hasHeight := coordinate(row[y])
		place, hasPlace := coordinate(row[x])
		switch row[x].Data.(type) {
		case time.Time:
			c.X.Unit = chart.Time
		case string:
			if spec.kind != chart.Bar {
				return fmt.Errorf("%s holds text, which only a bar chart can have for x", spec.x)
			}
			if hasPlace = hasHeight; hasPlace {
				place = c.X.Category(row[x].Text)
			}
		}
		if hasPlace && hasHeight {
			c.Add(nameOf(row), chart.Point{X: place, Y: height})
		}
	}
	return nil
}

func axisOf(column Column, label string) chart.Axis {
	axis := chart.Axis{Label: cmp.Or(label, column.Label)}
	switch {
	case column.IsDollars:
		axis.Unit = chart.Dollars
	case column.IsShare:
		axis.Unit = chart.Share
	}
	return axis
}

func coordinate(v Value) (value float64, ok bool) {
	switch data := v.Data.(type) {
	case float64:
		return data, !math.IsNaN(data) && !math.IsInf(data, 0)
	case time.Time:
		_, offset := data.Zone()
		return float64(data.Unix() + int64(offset)), true
	}
	return 0, false
}

// readFit reads a fitted line from the columns x, y, low and high.
func readFit(data *Result) ([]chart.Estimate, error) {
	var columns []int
	for _, name := range []string{"x", "y", "low", "high"} {
		i, err := data.column(name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, i)
	}
	var fit []chart.Estimate
	for _, row := range data.Rows {
		var values []float64
		for _, i := range columns {
			if value, ok := coordinate(row[i]); ok {
				values = append(values, value)
			}
		}
		if len(values) == len(columns) {
			fit = append(fit, chart.Estimate{X: values[0], Y: values[1], Low: values[2], High: values[3]})
		}
	}
	slices.SortFunc(fit, func(a, b chart.Estimate) int { return cmp.Compare(a.X, b.X) })
	return fit, nil
}
