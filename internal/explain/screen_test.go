package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/explain"
	"github.com/cclake/cclake/internal/render"
)

func TestAnySessionFitsOneScreenAndStaysText(t *testing.T) {
	long := "\x1b[2J\n" + strings.Repeat("規a", 100)
	spending := ask.Spending{Requests: 20_000, UnpricedRequests: 1, CostUSD: 9876.54, UnloggedUSD: 123, Models: []string{long}}
	e := &ask.Explanation{
		SessionID: long, Project: long, Title: long, ForkedFromSessionID: long, Total: spending,
		Main:        &ask.ExplainedThread{Spending: spending, Prompts: 9, Compactions: []int64{1, 51}},
		Delegations: ask.DelegationCount{Calls: 90, Unrecorded: 40},
	}
	for i := range int64(50) {
		item := ask.ExplainedItem{Source: fmt.Sprint(i, long), Name: long, Label: long, AgentType: long, Tokens: 1e6, Requests: 20_000, CostUSD: 1234}
		e.Causes, e.Items = append(e.Causes, item), append(e.Items, item)
		e.Rebuilds = append(e.Rebuilds, ask.ExplainedRebuild{RequestIndex: i + 1, Tokens: 1e6, Cause: long, IdleSeconds: 170_000})
		e.Subagents = append(e.Subagents, ask.ExplainedThread{AgentID: long, AgentType: long, Description: long, Spending: spending})
		e.Main.ContextTokens = append(e.Main.ContextTokens, i)
	}
	for _, width := range []int{60, 80, 100} {
		var screen strings.Builder
		if err := explain.Write(&screen, e, explain.Options{Width: width}); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSuffix(screen.String(), "\n"), "\n")
		for _, line := range lines {
			if len(lines) > 45 || render.Width(line) > width || strings.Contains(line, "\x1b") {
				t.Fatalf("%d lines at width %d, one of them %q", len(lines), width, line)
			}
		}
	}
}
