package transcript

import (
	"cmp"

	"github.com/valyala/fastjson"
)

// line holds the top-level fields of a record that extraction looks at. One
// pass over the keys is much cheaper than a search for each.
type line struct {
	*fastjson.Value
	kind, message, uuid, parentUUID, timestamp, requestID *fastjson.Value

	sessionID, payerID, agentID, isSidechain      *fastjson.Value
	cwd, version, gitBranch, entrypoint           *fastjson.Value
	teamName, agentName                           *fastjson.Value
	effort, agentType, skill, plugin, mcpServer   *fastjson.Value
	toolUseResult, isMeta, isCompactSummary, fail *fastjson.Value

	origin        Origin
	key           Key // the same in every copy of the line
	events        Key // how many it has given
	thread        *thread
	isWrapped     bool
	isModelCall   bool
	followsPrompt bool // of a copy: in the fork's file
}

func (l *line) read(record *fastjson.Value) {
	*l = line{Value: record}
	record.GetObject().Visit(func(key []byte, value *fastjson.Value) {
		if field := l.field(key); field != nil {
			*field = value
		} else if string(key) == "forkedFrom" && l.payerID == nil {
			l.payerID = value.Get("sessionId")
		}
	})
}

func (l *line) field(key []byte) **fastjson.Value {
	switch string(key) {
	case "type":
		return &l.kind
	case "message":
		return &l.message
	case "uuid":
		return &l.uuid
	case "parentUuid":
		return &l.parentUUID
	case "timestamp":
		return &l.timestamp
	case "requestId":
		return &l.requestID
	case "sessionId":
		return &l.sessionID
	case "requestSessionId":
		return &l.payerID
	case "agentId":
		return &l.agentID
	case "isSidechain":
		return &l.isSidechain
	case "cwd":
		return &l.cwd
	case "version":
		return &l.version
	case "gitBranch":
		return &l.gitBranch
	case "entrypoint":
		return &l.entrypoint
	case "teamName":
		return &l.teamName
	case "agentName":
		return &l.agentName
	case "effort":
		return &l.effort
	case "attributionAgent":
		return &l.agentType
	case "attributionSkill":
		return &l.skill
	case "attributionPlugin":
		return &l.plugin
	case "attributionMcpServer":
		return &l.mcpServer
	case "toolUseResult":
		return &l.toolUseResult
	case "isMeta":
		return &l.isMeta
	case "isCompactSummary":
		return &l.isCompactSummary
	case "error":
		return &l.fail
	}
	return nil
}

// unwrap makes a progress line the subagent's line that it carries, if it does.
// That line lacks the session and the client's details, so it keeps the wrapper's.
func (l *line) unwrap() bool {
	data := l.Get("data")
	inner, agentID := data.Get("message"), cmp.Or(data.Get("agentId"), l.Get("parentToolUseID"))
	if !isType(inner.Get("message"), fastjson.TypeObject) {
		return false
	}
	wrapper := *l
	l.read(inner)
	l.isWrapped, l.agentID, l.isSidechain = true, agentID, nil
	l.sessionID, l.payerID, l.cwd = wrapper.sessionID, wrapper.payerID, wrapper.cwd
	l.version, l.gitBranch, l.entrypoint = wrapper.version, wrapper.gitBranch, wrapper.entrypoint
	if l.timestamp == nil {
		l.timestamp = wrapper.timestamp
	}
	return true
}
