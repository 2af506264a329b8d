package render

import (
	"math"
	"slices"
	"strings"
)

const leastBarWidth, mostBarWidth = 8, 20

// Bar draws a fraction of so many terminal cells, to an eighth of a cell.
func Bar(fraction float64, cells int) string {
	if fraction <= 0 || math.IsNaN(fraction) {
		return ""
	}
	eighths := max(1, int(math.Round(min(fraction, 1)*float64(8*cells))))
	parts := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	return strings.Repeat("█", eighths/8) + parts[eighths%8]
}

// A bar is a column that draws another, as a fraction of its largest value.
// Its cell comes after those of the row.
type bar struct {
	*column
	of      *column
	largest float64
}

// newBar returns nil unless the grid shows the named column, and has rows to compare.
func newBar(g *grid, name string) *bar {
	i := slices.IndexFunc(g.columns, func(c *column) bool { return c.name == name })
	if i < 0 || len(g.result.sample) < 2 {
		return nil
	}
	b := &bar{of: g.columns[i], column: &column{index: len(g.result.columns), squeeze: drawn, least: leastBarWidth, natural: mostBarWidth}}
	for _, row := range g.result.sample {
		value, _ := toFloat(row[b.of.index])
		b.largest = max(b.largest, value)
	}
	return b
}

func (b *bar) draw(row []any) string { return Bar(b.fraction(row), b.width) }

func (b *bar) fraction(row []any) float64 {
	value, _ := toFloat(row[b.of.index])
	return value / b.largest
}
