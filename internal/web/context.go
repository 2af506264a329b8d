package web

import (
	"fmt"
	"strings"

	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/chart"
)

// contextChart draws what a thread's requests held. Each leads to its place in the conversation.
func contextChart(steps []ask.ContextStep, thread address) *chart.Chart {
	if len(steps) == 0 {
		return nil
	}
	c := &chart.Chart{Kind: chart.Area, Title: "Context by source", X: chart.Axis{Label: "request"}, Y: chart.Axis{Label: "tokens"}}
	lines := map[float64]transcript.Address{}
	var line transcript.Address
	tokens := make([][]chart.Point, len(families))
	for _, step := range steps {
		x := float64(step.FirstRequestIndex)
		if step.Address != (transcript.Address{}) {
			line = step.Address
		}
		lines[x] = line
		for i, source := range step.Sources {
			tokens[familyOf(source)] = append(tokens[familyOf(source)], chart.Point{X: x, Y: step.Tokens[i]})
		}
		if step.IsAfterCompaction {
			c.Marks = append(c.Marks, chart.Mark{X: x, Name: "compaction", Text: "Compacted"})
		} else if step.RebuiltTokens > 0 {
			text := fmt.Sprintf("Cache rebuilt, %s: %s", strings.ReplaceAll(step.RebuildCause, "_", " "), render.Dollars(step.RebuildUSD))
			c.Marks = append(c.Marks, chart.Mark{X: x, Name: "cache rebuild", Text: text, IsPin: true})
		}
	}
	for i, f := range families {
		if len(tokens[i]) > 0 {
			c.Series = append(c.Series, chart.Series{Name: f.name, Points: tokens[i], Colour: new(f.colour)})
		}
	}
	c.Link = func(x float64) string { return lineAddress(thread, lines[x]) }
	return c
}
