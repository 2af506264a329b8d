package transcript

import "github.com/valyala/fastjson"

// modelCallsAgent is the agentId under which the client logs calls of its own,
// such as compactions. It is no subagent.
const modelCallsAgent = "model-calls"

// callingAgent returns the subagent for which a model call was sent. Only the
// first line of a call says so, and it is empty for a main conversation.
func (e *Extractor) callingAgent(l *line) string {
	if agentID := e.labels.of(l.Get("attachment", "sent", "from", "runs", "0", "agentId")); agentID != modelCallsAgent {
		return agentID
	}
	return ""
}

// modelCall extracts a line of a model call. The first has the model and the
// thread, and the last the usage. They can lie in different pieces, so SQL joins
// them by following parentUuid.
func (e *Extractor) modelCall(l *line) {
	attachment := l.Get("attachment")
	if sent := attachment.Get("sent"); sent != nil {
		e.emit(l, Event{Kind: CallSent, Name: e.labels.of(sent.Get("model"))})
	} else {
		e.emit(l, Event{Kind: CallLine, ParentKey: keyOf(l.parentUUID.GetStringBytes())})
	}
	if came := attachment.Get("came"); isType(came.Get("usage"), fastjson.TypeObject) {
		row := e.usageOf(l, came)
		row.MessageKey, row.IsModelCall, row.CallSource = l.key, true, e.labels.of(attachment.Get("source"))
		e.Usage = append(e.Usage, row)
	}
}
