package demo

import (
	"fmt"
	"strings"
	"time"
)

// work makes a number of requests that each call one of the agent's tools.
func (t *thread) work(requests int) {
	for range requests {
		t.use(pick(t.dice, t.agent.toolbox))
	}
}

// use makes a request that calls a tool, and logs the tool's result.
func (t *thread) use(tool string) {
	file := t.project.path + "/" + pick(t.dice, t.project.files)
	input, outputTokens, resultTokens := object{"file_path": file}, 90, 2_800
	duration, errorRate := 200*time.Millisecond, 0.01
	switch tool {
	case "Read":
	case "Edit", "Write":
		outputTokens, resultTokens, errorRate = t.around(500, 0.7), 50, 0.04
		input["content"] = t.words.passage(t.dice, outputTokens)
	case "Bash":
		input, resultTokens = object{"command": "make test"}, 1_500
		duration, errorRate = t.agent.commandTime, 0.09
	case "Grep", "Glob":
		input, resultTokens = object{"pattern": "total"}, 1_200
	default:
		input = object{"url": "https://example.com/articles"}
		duration, errorRate = 2*time.Second, 0.05
	}
	if t.agent == &mainAgent {
		resultTokens = int(float64(resultTokens) * (1 + WeeklyGrowth*float64(t.day-Days/2)/7))
	} else {
		resultTokens /= 2 // a subagent has a narrow task, and reads less at a time
	}

	call := t.call(tool, input, outputTokens)
	t.now = t.now.Add(t.wait(duration, 0.7))
	if t.chance(errorRate) {
		t.finish(call, block{Content: "The call failed.", IsError: true}, nil)
		return
	}
	t.finish(call, block{Content: t.words.passage(t.dice, t.around(resultTokens, 0.7))}, nil)
}

func (t *thread) readLockFile() {
	call := t.call("Read", object{"file_path": LockFile}, 90)
	t.finish(call, block{Content: t.words.boilerplate(LockFileTokens)}, nil)
}

// call makes a request that ends in a tool call, and returns the call's id.
func (t *thread) call(tool string, input object, outputTokens int) string {
	id := t.apiID("toolu")
	t.respond(block{Type: "tool_use", ID: id, Name: tool, Input: input}, outputTokens)
	return id
}

func (t *thread) finish(call string, result block, details object) {
	result.Type, result.ToolUseID = "tool_result", call
	t.context += len(result.Content) / bytesPerToken
	t.write(line{Type: "user", Message: &message{Role: "user", Content: []block{result}}, ToolUseResult: details})
}

func mcpServer(tool string) string {
	if parts := strings.Split(tool, "__"); len(parts) == 3 {
		return parts[1]
	}
	return ""
}

func (t *thread) linkPullRequest() {
	number := 100 + 2*t.day + int(t.start.Hours())/12
	t.record("pr-link", object{
		"prNumber": number, "prRepository": "example/shop", "timestamp": t.timestamp(),
		"prUrl": fmt.Sprintf("https://example.com/example/shop/pull/%d", number),
	})
}
