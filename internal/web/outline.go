package web

import (
	"slices"
	"strconv"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/render"
)

// An outlineRow leads to a turn or a subagent.
type outlineRow struct {
	Name, Text, Cost, Address string
	// Bar is its fraction of the dearest.
	Bar                  float64
	IsRewound, IsCurrent bool
	Children             []outlineRow
}

// turnRows lists the turns on a page.
func turnRows(d *dialogue) (rows []outlineRow) {
	var dearest *float64
	for _, passage := range d.Passages {
		if passage.Turn != nil {
			dearest = dearer(dearest, passage.Turn.CostUSD)
		}
	}
	for _, passage := range d.Passages {
		if turn := passage.Turn; turn != nil {
			number := strconv.Itoa(turn.TurnNumber)
			rows = append(rows, outlineRow{
				Name: number, Text: passage.Opening, Cost: render.Cost(turn.Cost), Address: "#turn-" + number,
				Bar: fraction(turn.CostUSD, dearest), IsRewound: turn.IsRewound,
			})
		}
	}
	return rows
}

// agentRows lists the subagents, each below the one that started it.
func (v *visit) agentRows(o conversation.Outline) []outlineRow {
	const most = 200 // the rest open from their calls
	agents := o.Subagents[:min(len(o.Subagents), most)]
	var dearest *float64
	children := map[string][]conversation.Thread{}
	for i, agent := range agents {
		dearest = dearer(dearest, agent.CostUSD)
		// Only an earlier agent is taken for a parent, so damaged links cannot make a cycle.
		parent := agent.ParentAgentID
		if !slices.ContainsFunc(agents[:i], func(t conversation.Thread) bool { return t.AgentID == parent }) {
			parent = ""
		}
		children[parent] = append(children[parent], agent)
	}
	var below func(parent string) []outlineRow
	below = func(parent string) (rows []outlineRow) {
		for _, agent := range children[parent] {
			rows = append(rows, outlineRow{
				Name: agent.AgentType, Text: agent.Description, Cost: render.Cost(agent.Cost), Bar: fraction(agent.CostUSD, dearest),
				Address: v.sessionAddress(agent.SessionID, agent.AgentID).String(), IsCurrent: agent.AgentID == o.Thread.AgentID,
				Children: below(agent.AgentID),
			})
		}
		return rows
	}
	return below("")
}

// fraction is zero where a cost is unknown.
func fraction(part, whole *float64) float64 {
	if part == nil || whole == nil || *whole <= 0 {
		return 0
	}
	return *part / *whole
}

// dearer takes nil for an unknown cost.
func dearer(a, b *float64) *float64 {
	if a == nil || b != nil && *b > *a {
		return b
	}
	return a
}
