package demo

import (
	"fmt"
	"time"
)

// A run is a subagent that has been played to its end.
type run struct {
	call, agentID, report string
	endedAt               time.Time
}

// delegate runs a subagent in the foreground.
func (t *thread) delegate(a *agent, description string) {
	r := t.spawn(a, description, "foreground")
	t.now = r.endedAt
	t.finish(r.call, block{Content: r.report}, object{"status": "completed", "agentId": r.agentID, "agentType": a.name})
}

// launch starts a subagent in the background.
func (t *thread) launch(a *agent, description string) run {
	r := t.spawn(a, description, "background")
	t.finish(r.call, block{Content: "The agent has started."}, object{"status": "async_launched", "isAsync": true, "agentId": r.agentID})
	return r
}

// awaitReport ends the turn, and starts another with the run's notification.
func (t *thread) awaitReport(r run) {
	t.answer(40)
	if r.endedAt.After(t.now) {
		t.now = r.endedAt
	}
	t.promptID = t.uuid()
	t.tell(line{Origin: object{"kind": "task-notification"}}, fmt.Sprintf(
		"<task-notification>\n<task-id>%s</task-id>\n<tool-use-id>%s</tool-use-id>\n<status>completed</status>\n<result>%s</result>\n</task-notification>",
		r.agentID, r.call, r.report))
}

func (t *thread) spawn(a *agent, description, shape string) run {
	brief := t.words.passage(t.dice, t.around(briefTokens, 0.25))
	call := t.call("Agent", object{
		"subagent_type": a.name, "description": description, "prompt": brief, "run_in_background": shape == "background",
	}, len(brief)/bytesPerToken)

	agentID := fmt.Sprintf("a%016x", t.Uint64())
	stem := t.id + "/subagents/agent-" + agentID
	child := t.newThread(a, stem+".jsonl", t.now)
	child.agentID, child.depth = agentID, t.depth+1
	t.bill.SubagentRuns++

	meta := object{"agentType": a.name, "description": description, "toolUseId": call, "spawnDepth": child.depth, "requestShape": shape}
	if t.agentID != "" {
		meta["parentAgentId"] = t.agentID
	}
	if a == &fork {
		meta["isFork"] = true
		child.inherit(t)
		child.finish(call, block{Content: brief}, nil)
	} else {
		child.begin(brief)
	}
	encode(t.create(stem+".meta.json"), meta)

	child.work(t.around(a.roundTrips, 0.4) - 1)
	if a == &generalPurpose && t.chance(0.12) {
		child.delegate(&explore, "Look up a detail")
	}
	reportTokens := min(ReportTokens, ReportTokens*a.roundTrips*a.roundTrips/(RoundTrips*RoundTrips))
	report := child.answer(reportTokens)
	return run{call, agentID, report, child.now}
}

// inherit makes the thread a fork: it has its parent's context and cache, and
// its file opens with a copy of the response that started it.
func (t *thread) inherit(parent *thread) {
	t.context, t.prefixTokens, t.promptID = parent.context, parent.prefixTokens, parent.promptID
	t.cache.model, t.cache.tokens, t.cache.expiresAt = parent.cache.model, parent.cache.tokens, parent.cache.expiresAt
	t.record("fork-context-ref", object{"parentSessionId": t.id, "parentLastUuid": parent.last.UUID})
	t.write(*parent.last)
}
