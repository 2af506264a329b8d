package etltest

import "strings"

// ModelCall writes a call that the client makes on its own for the thread, such
// as one of the source "compact", in the three lines of calls.jsonl.record.
func (t *Thread) ModelCall(source string, r Response) {
	calls := &Thread{
		Path:    t.sessionFolder() + "/subagents/model-calls/calls.jsonl.record",
		Common:  t.Common.With(Fields{"agentId": "model-calls", "isSidechain": true}),
		history: t.history,
	}
	call := Fields{"type": "model_call", "source": source}
	runs := []Fields{Fields{"agentId": t.Common["agentId"]}.With(), {"agentId": "model-calls"}}
	calls.Add("attachment", Fields{"attachment": call.With(Fields{"sent": Fields{"model": r.model(), "from": Fields{"runs": runs}}})})
	calls.Prompt("Sum up the conversation.")
	calls.Add("attachment", Fields{"attachment": call.With(Fields{"came": Fields{"stop_reason": "end_turn", "usage": r.Tokens()}})})
}

// CostState writes the client's own total: what it charged for the tokens of used.
func (t *Thread) CostState(used Response, usd float64, fields ...Fields) {
	usage := Fields{
		"inputTokens": used.Input, "outputTokens": used.Output, "cacheReadInputTokens": used.Read, "costUSD": usd,
		"cacheCreationInputTokens": used.Write5m + used.Write1h, "cacheCreationEphemeral1hInputTokens": used.Write1h,
	}
	line := Fields{"type": "cost-state", "sessionId": t.Common["sessionId"], "totalCostUSD": usd, "modelUsage": Fields{used.model(): usage}}
	t.history.Append(t.Path, line.With(fields...))
}

func (t *Thread) sessionFolder() string {
	folder, _, _ := strings.Cut(strings.TrimSuffix(t.Path, ".jsonl"), "/subagents/")
	return folder
}
