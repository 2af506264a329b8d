package notebooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/notebooks/chart"
)

// A chartSpec is the `key: value` lines of a chart block.
type chartSpec struct {
	kind                  chart.Kind
	title, xLabel, yLabel string
	// data and fit name blocks.
	data, fit string
	// x, series and each of y name columns of the data.
	x, series string
	y         []string
}

func parseChartSpec(body string) (spec chartSpec, err error) {
	var kind, y string
	fields := map[string]*string{
		"type": &kind, "title": &spec.title, "data": &spec.data, "fit": &spec.fit,
		"x": &spec.x, "y": &y, "series": &spec.series, "x-label": &spec.xLabel, "y-label": &spec.yLabel,
	}
	for line := range strings.Lines(body) {
		key, value, _ := strings.Cut(line, ":")
		key = strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(key)))
		if key == "" {
			continue
		}
		if fields[key] == nil {
			return spec, fmt.Errorf("unknown setting %q: a chart has type, title, data, x, y, series, fit, x-label and y-label", strings.TrimSpace(line))
		}
		*fields[key] = strings.Trim(strings.TrimSpace(value), `"`)
	}
	spec.kind = chart.Kind(strings.ToLower(kind))
	spec.y = namesIn(y)

	switch {
	case !slices.Contains(chart.Kinds, spec.kind):
		return spec, fmt.Errorf("the type of a chart is line, bar, scatter, histogram or flame, not %q", kind)
	case spec.x == "":
		return spec, errors.New("the chart needs `x: COLUMN`")
	case spec.kind != chart.Histogram && len(spec.y) == 0:
		return spec, errors.New("the chart needs `y: COLUMN`")
	case spec.kind == chart.Histogram && len(spec.y) > 0:
		return spec, errors.New("a histogram counts rows, and takes no y")
	case spec.kind == chart.Flame && (len(spec.y) > 1 || spec.series != ""):
		return spec, errors.New("a flame graph takes one y and no series: its levels are the columns of x")
	case len(spec.y) > 1 && spec.series != "":
		return spec, errors.New("give several y columns or a series column, not both")
	case spec.fit != "" && spec.kind != chart.Scatter && spec.kind != chart.Line:
		return spec, errors.New("only a scatter or line chart takes a fit")
	}
	return spec, nil
}

// namesIn splits a list such as `a, b`.
func namesIn(list string) (names []string) {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (r *run) chart(body string) error {
	spec, err := parseChartSpec(body)
	if err != nil {
		return err
	}
	data := r.latest
	if spec.data != "" {
		if data, err = r.source(spec.data); err != nil {
			return err
		}
	}
	if data == nil {
		return errors.New("the chart has no data: put a sql or query block before it")
	}
	title, err := r.fill(spec.title, Value.plain)
	if err != nil {
		return err
	}
	c, err := spec.read(data.Result)
	if err != nil {
		return err
	}
	if c.IsEmpty() {
		r.add(data.absence())
		return nil
	}
	c.Title = title.text

	sources := append([]*source{data}, title.sources...)
	if spec.fit != "" {
		fit, err := r.source(spec.fit)
		if err != nil {
			return err
		}
		if c.Fit, err = readFit(fit.Result); err != nil {
			return fmt.Errorf("fit %s: %w", spec.fit, err)
		}
		sources = append(sources, fit)
	}
	r.add(part{Chart: c, Sources: withInputs(sources...)})
	return nil
}
