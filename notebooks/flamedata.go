package notebooks

import (
	"cmp"
	"fmt"

	"github.com/cclake/cclake/notebooks/chart"
)

// readFlames turns rows into a flame graph. The columns of x are its levels, from the top.
func (spec chartSpec) readFlames(data *Result) (*chart.Chart, error) {
	var levels []int
	for _, name := range namesIn(spec.x) {
		level, err := data.column(name)
		if err != nil {
			return nil, err
		}
		levels = append(levels, level)
	}
	y, err := data.column(spec.y[0])
	if err != nil {
		return nil, err
	}
	flames := &chart.Flames{Root: chart.Frame{Name: cmp.Or(spec.xLabel, "All")}}
	for _, row := range data.Rows {
		if _, isText := row[y].Data.(string); isText {
			return nil, fmt.Errorf("%s holds text, and the chart needs numbers there", data.Columns[y].Name)
		}
		var path []string
		for _, level := range levels {
			path = append(path, row[level].Text)
		}
		if value, ok := coordinate(row[y]); ok {
			flames.Root.Add(value, path...)
		}
	}
	return &chart.Chart{Kind: chart.Flame, Y: axisOf(data.Columns[y], spec.yLabel), Flames: flames}, nil
}
