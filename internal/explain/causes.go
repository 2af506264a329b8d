package explain

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
)

// sourceWords has the plain words for each source: of all its items, and of one.
var sourceWords = map[string]struct{ all, one string }{
	"system_prompt":    {"System prompt", "System prompt"},
	"tool_definitions": {"Tool definitions", "Definition of"},
	"mcp_definitions":  {"MCP definitions", "MCP server"},
	"instructions":     {"Instruction files", "Instructions"},
	"skills":           {"Skills", "Skill"},
	"hook":             {"Hooks", "Hook"},
	"reminder":         {"Reminders", "Reminder"},
	"prompt":           {"Prompts", "Prompt"},
	"reply":            {"Replies", "Reply"},
	"thinking":         {"Thinking", "Thinking"},
	"summary":          {"Summaries", "Summary"},
	"tool_input":       {"Tool calls", "Call of"},
	"tool_result":      {"Tool results", "Result of"},
	"startup":          {"Start-up", "Start-up: system prompt, tools and CLAUDE.md"},
	"unexplained":      {"Unexplained", "Unexplained growth"},
	"side_call":        {"Side calls", "Side call"},
}

// SourceName says a source of the ledger in plain words.
func SourceName(source string) string { return cmp.Or(sourceWords[source].all, source) }

// reminderWords has the plain words for the reminders that tend to be large.
var reminderWords = map[string]string{
	"agent_listing_delta": "List of agent types",
	"task_notification":   "Task report",
	"teammate":            "Teammate's message",
	"edited_text_file":    "Edited file",
	"file":                "Attached file",
}

// A source is the causes of one kind, dearest first.
type source struct {
	words  string
	usd    float64
	causes []ask.ExplainedItem
}

func (s *screen) sources() (sources []source) {
	for _, cause := range s.Causes {
		words := cmp.Or(sourceWords[cause.Source].all, cause.Source)
		i := slices.IndexFunc(sources, func(known source) bool { return known.words == words })
		if i < 0 {
			i, sources = len(sources), append(sources, source{words: words})
		}
		sources[i].usd += cause.CostUSD
		sources[i].causes = append(sources[i].causes, cause)
	}
	slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(b.usd, a.usd) })
	if len(sources) > mostCauses {
		rest := source{words: "All else"}
		for _, minor := range sources[mostCauses-1:] {
			rest.usd += minor.usd
		}
		sources = append(sources[:mostCauses-1], rest)
	}
	return sources
}

func (s *screen) causes() {
	const barWidth = 10
	if s.Total.CostUSD == 0 {
		return
	}
	s.section("Where the money went", "")
	sources := s.sources()
	largest := slices.MaxFunc(sources, func(a, b source) int { return cmp.Compare(a.usd, b.usd) }).usd
	for _, source := range sources {
		line := fmt.Sprintf("  %-17s %8s %3.0f%% %-*s ", source.words, dollars(source.usd), 100*source.usd/s.Total.CostUSD,
			barWidth, render.Bar(source.usd/largest, barWidth))
		s.say("%s%s", line, source.names(s.Width-render.Width(line)))
	}

	var sum ask.ExplainedItem
	for _, cause := range s.Causes {
		sum.OutputUSD += cause.OutputUSD
		sum.WriteUSD += cause.WriteUSD
		sum.RereadUSD += cause.RereadUSD
		sum.RebuildUSD += cause.RebuildUSD
	}
	s.say("  Output %s, first sending %s, rereading %s, rebuilds %s",
		dollars(sum.OutputUSD), dollars(sum.WriteUSD), dollars(sum.RereadUSD), dollars(sum.RebuildUSD))
	if s.Total.UnloggedUSD >= 0.005 {
		s.say("  Output that Claude Code did not log probably adds %s.", dollars(s.Total.UnloggedUSD))
	}
}

// names lists the dearest names of a source, as many as there is room for.
func (s source) names(room int) (list string) {
	for _, cause := range s.causes {
		if cause.Name == "" || cause.CostUSD < 0.005 {
			continue
		}
		name, cost := render.Line(path.Base(strings.ReplaceAll(cause.Name, `\`, "/"))), " "+dollars(cause.CostUSD)
		if cause.Source == "reminder" {
			name = cmp.Or(strings.ToLower(reminderWords[name]), name)
		}
		switch {
		case list == "":
			list = render.CutEnd(name, room-len(cost)) + cost
		case render.Width(list+", "+name+cost) <= room:
			list += ", " + name + cost
		default:
			return list
		}
	}
	return list
}
