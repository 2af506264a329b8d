package demo

import (
	"fmt"
	"math"
	"unicode/utf8"
)

// begin writes the first prompt and all that the client sends along with it.
func (t *thread) begin(prompt string) {
	system, tools := t.agent.system, []object{t.tool("Bash", t.agent.tools)}
	if t.agent == &explore && t.day >= UpgradeDay {
		system += UpgradeTokens
	}
	t.prefixTokens = system + t.agent.tools
	if t.agent == &mainAgent && t.hasMCPServer() {
		tools = append(tools, t.tool("mcp__cms__publish", MCPToolTokens))
		t.prefixTokens += MCPToolTokens
	}
	if t.agent == &mainAgent && t.project.path == shop.path {
		tools = append(tools, t.tool("mcp__"+UnusedServer+"__find_ticket", UnusedServerTokens))
		t.prefixTokens += UnusedServerTokens
	}

	t.context = t.prefixTokens
	t.prompt(prompt)
	t.loadContext()
	t.record("api-request-shape", object{
		"shapeHash": fmt.Sprintf("%064x", t.prefixTokens),
		"timestamp": t.timestamp(),
		"version":   t.version(),
		"shape":     object{"system": []block{{Type: "text", Text: t.words.boilerplate(system)}}, "tools": tools},
	})
}

func (t *thread) tool(name string, tokens int) object {
	return object{"name": name, "description": t.words.boilerplate(tokens)}
}

// loadContext attaches what a thread is told at its start and after compaction.
func (t *thread) loadContext() {
	t.context += t.environment + t.agent.agentList + t.agent.skillList
	t.attach("session_context", object{"context": object{"gitStatus": t.words.boilerplate(t.environment)}})
	if tokens := t.agent.agentList; tokens > 0 {
		t.attach("agent_listing_delta", object{"addedLines": []string{t.words.boilerplate(tokens)}, "isInitial": true})
	}
	if tokens := t.agent.skillList; tokens > 0 {
		t.attach("skill_listing", object{"content": t.words.boilerplate(tokens), "isInitial": true})
	}
	if !t.agent.omitsInstructions {
		content := t.project.instructions(t.day, t.words)
		t.context += int(math.Round(TokensPerChar * float64(utf8.RuneCountInString(content))))
		t.attach("instructions", object{"files": []object{{"path": t.project.path + "/CLAUDE.md", "type": "Project", "content": content}}})
	}
}
