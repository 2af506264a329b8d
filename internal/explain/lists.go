package explain

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
)

func (s *screen) items() {
	const columns = "%6s %5s %8s %8s"
	title := "Dearest items"
	if s.Total.CostUSD == 0 {
		title = "Largest items"
	}
	s.section(title, fmt.Sprintf(columns, "Tokens", "From", "Requests", "Cost"))
	for _, item := range s.Items[:min(len(s.Items), mostItems)] {
		from := ""
		if item.FirstRequestIndex > 0 {
			from = fmt.Sprint("#", item.FirstRequestIndex)
		}
		figures := fmt.Sprintf(columns, tokens(item.Tokens), from, render.Cell("count", item.Requests), s.priced(item.CostUSD))
		s.say("%s", s.spread(s.describe(item, s.room(figures)), figures))
	}
}

// priced leaves out dollars that are zero only for want of a price.
func (s *screen) priced(usd float64) string {
	if usd == 0 && s.Total.UnpricedRequests > 0 {
		return ""
	}
	return dollars(usd)
}

func (s *screen) describe(item ask.ExplainedItem, room int) string {
	words := "  " + cmp.Or(sourceWords[item.Source].one, item.Source)
	owner := ""
	if item.AgentType != "main" {
		owner = " (" + render.CutEnd(item.AgentType, 16) + ")"
	}
	detail := item.Label
	switch {
	case item.Source == "instructions":
		detail = item.Name
	case item.Source == "reminder" && reminderWords[item.Name] != "":
		words = "  " + reminderWords[item.Name]
	case item.Name != "":
		words += " " + item.Name
	}
	if detail == "" {
		return render.CutEnd(words, room-render.Width(owner)) + owner
	}
	detail = strings.TrimPrefix(detail, s.Project+"/")
	return words + ": " + render.CutStart(detail, room-render.Width(words+": "+owner)) + owner
}

var rebuildReasons = map[string]string{
	"expired":          "the cache expired",
	"compaction":       "a compaction",
	"model_switch":     "the model changed",
	"tools_changed":    "the tools changed",
	"system_changed":   "the system prompt changed",
	"messages_changed": "an earlier message changed",
	"prefix_change":    "a change that was not recorded",
	"fork":             "a fork missed its origin's cache",
}

func (s *screen) rebuilds() {
	const columns = "%12s %7s %8s"
	if len(s.Rebuilds) == 0 {
		return
	}
	total := 0.0
	for _, rebuild := range s.Rebuilds {
		total += rebuild.RebuildUSD
	}
	s.section(strings.TrimSuffix(render.Counted(len(s.Rebuilds), "cache rebuild")+", "+s.priced(total), ", "), fmt.Sprintf(columns, "Idle", "Tokens", "Cost"))
	for _, rebuild := range s.Rebuilds[:min(len(s.Rebuilds), mostRebuilds)] {
		where := fmt.Sprintf("Request #%d", rebuild.RequestIndex)
		if rebuild.AgentID != "" {
			where = render.CutEnd(rebuild.AgentType, 16)
		}
		idle := span(time.Duration(rebuild.IdleSeconds * float64(time.Second)))
		s.say("%s", s.spread(
			fmt.Sprintf("  %s: %s", where, cmp.Or(rebuildReasons[rebuild.Cause], rebuild.Cause)),
			fmt.Sprintf(columns, idle, tokens(rebuild.Tokens), s.priced(rebuild.RebuildUSD))))
	}
}

func (s *screen) subagents() {
	const columns = "%8s %8s"
	total := 0.0
	for _, agent := range s.Subagents {
		total += agent.CostUSD
	}
	switch {
	case len(s.Subagents) > 0:
		s.section(strings.TrimSuffix(render.Counted(len(s.Subagents), "subagent")+", "+s.priced(total), ", "), fmt.Sprintf(columns, "Requests", "Cost"))
	case s.Delegations.Unrecorded > 0:
		s.section("Subagents", "")
	}
	for _, agent := range s.Subagents[:min(len(s.Subagents), mostSubagents)] {
		task := agent.AgentType + ": " + agent.Description
		if agent.IsWarmup {
			task = "Warmup, started by the client"
		}
		s.say("%s", s.spread(
			fmt.Sprintf("  %.10s  %s", agent.AgentID, strings.TrimSuffix(task, ": ")),
			fmt.Sprintf(columns, render.Cell("count", agent.Requests), s.priced(agent.CostUSD))))
	}
	for _, sentence := range notice.Delegations(s.Delegations) {
		s.say("  %s", sentence)
	}
}
