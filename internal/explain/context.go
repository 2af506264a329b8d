package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/render"
)

const sparkRows = 3

// context draws the size of the main conversation's context, request by request.
func (s *screen) context() {
	if s.Main == nil || len(s.Main.ContextTokens) < 2 || slices.Max(s.Main.ContextTokens) == 0 {
		return
	}
	sizes := s.Main.ContextTokens
	peak := slices.Max(sizes)
	// A short conversation gets several cells for a request, and a long one shares them.
	cells := s.Width - 2
	if len(sizes) < cells {
		cells = len(sizes) * min(cells/len(sizes), 4)
	}
	cellOf := func(index int64) int { return min(int(index-1)*cells/len(sizes), cells-1) }

	marks, legend := []rune(strings.Repeat(" ", cells)), ""
	for _, rebuild := range s.Rebuilds {
		// Most rebuilds are of a few tokens, and would hide those that matter.
		if rebuild.AgentID == "" && rebuild.Tokens*10 >= sizes[rebuild.RequestIndex-1] {
			marks[cellOf(rebuild.RequestIndex)], legend = '^', "  ^ rebuild"
		}
	}
	for _, index := range s.Main.Compactions {
		marks[cellOf(index)] = 'c'
	}
	if len(s.Main.Compactions) > 0 {
		legend += "  c compaction"
	}

	title := fmt.Sprintf("Context over %s: %s to %s tokens", render.Counted(len(sizes), "request"), tokens(sizes[0]), tokens(sizes[len(sizes)-1]))
	if peak > sizes[len(sizes)-1] {
		title += ", peak " + tokens(peak)
	}
	s.section(title, legend)
	for _, row := range sparkline(sizes, cells) {
		s.say("  %s", row)
	}
	if legend != "" {
		s.say("  %s", string(marks))
	}
}

// sparkline draws values in rows of so many cells. A cell shows the largest of its values.
func sparkline(values []int64, cells int) (rows [sparkRows]string) {
	blocks, peak := []rune(" ▁▂▃▄▅▆▇█"), slices.Max(values)
	for cell := range cells {
		first := cell * len(values) / cells
		last := max((cell+1)*len(values)/cells, first+1)
		eighths := int(math.Ceil(float64(slices.Max(values[first:last])) / float64(peak) * 8 * sparkRows))
		for row := range rows {
			rows[row] += string(blocks[min(max(eighths-8*(sparkRows-1-row), 0), 8)])
		}
	}
	return rows
}
