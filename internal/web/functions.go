package web

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/notebooks/chart"
)

// functions are what templates can call.
var functions = template.FuncMap{
	"cost":      render.Cost,
	"dollars":   dollars,
	"part":      part,
	"count":     func(n int64) string { return render.Cell("count", n) },
	"counted":   render.Counted[int64],
	"percent":   func(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*min(max(fraction, 0), 1)) },
	"plain":     render.Text,
	"shortPath": shortPath,
	"sentence":  notebooks.Sentence,
	"markdown":  markdown,
	"drawing":   drawing,
}

// dollars writes an amount that may be unknown.
func dollars(amount *float64) string {
	if amount == nil {
		return "unpriced"
	}
	return render.Dollars(*amount)
}

// part writes a part of a cost, and nothing for none.
func part(amount float64) string {
	if amount == 0 {
		return ""
	}
	return render.Dollars(amount)
}

// drawing draws a chart for a phone and at some greater widths. The style sheet shows the one that fits.
func drawing(c *chart.Chart, widths ...int) template.HTML {
	if c.IsEmpty() {
		return ""
	}
	var svg strings.Builder
	for _, width := range append(widths, 380) {
		fmt.Fprintf(&svg, `<div class="w%d">%s</div>`, width, c.SVG(width))
	}
	return template.HTML(`<div class="drawing">` + svg.String() + `</div>`) // a chart escapes its own text
}
