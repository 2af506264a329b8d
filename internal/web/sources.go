package web

import "slices"

// A family is sources of text that share a colour on every chart.
type family struct {
	name    string
	colour  int
	sources []string
}

// families are in the order in which a context is drawn, from the bottom. The last takes all other sources.
var families = []family{
	{"System and tools", 5, []string{"system_prompt", "tool_definitions", "mcp_definitions", "startup"}},
	{"Instructions", 4, []string{"instructions", "skills", "hook", "reminder"}},
	{"Prompts", 3, []string{"prompt", "summary"}},
	{"Replies", 2, []string{"reply", "thinking"}},
	{"Tool calls", 1, []string{"tool_input"}},
	{"Tool results", 0, []string{"tool_result"}},
	{"Other", 6, nil},
}

func familyOf(source string) int {
	return slices.IndexFunc(families, func(f family) bool { return f.sources == nil || slices.Contains(f.sources, source) })
}

func colourOf(source string) int { return families[familyOf(source)].colour }
