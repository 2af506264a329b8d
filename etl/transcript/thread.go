package transcript

import (
	"cmp"
	"encoding/binary"
	"strings"

	"github.com/valyala/fastjson"
)

// thread is a main conversation or a subagent, as far as one piece shows it.
type thread struct {
	ThreadMeta
	agentKey   Key
	hasQueued  bool
	isPrompted bool // since the last line that is marked as a copy
}

// threads are those of one piece. There are seldom more than a few.
type threads struct {
	list   []*thread
	byID   map[[2]string]*thread
	inline map[Key]string // line of an inline subagent → the id made for it
}

func (e *Extractor) thread(sessionID, agentID string) *thread {
	id := [2]string{sessionID, agentID}
	if known := e.threads.byID[id]; known != nil {
		return known
	}
	folder, _, _ := strings.Cut(e.piece.Path, "/")
	sessionKey := keyOf([]byte(sessionID))
	t := &thread{agentKey: keyOf([]byte(agentID)), ThreadMeta: ThreadMeta{
		Origin:    Origin{SessionKey: sessionKey, ThreadKey: sessionKey.with([]byte(agentID)), VersionAt: e.piece.VersionAt, Position: e.position},
		SessionID: sessionID, AgentID: agentID, Folder: folder, WorkflowRunID: e.place.WorkflowRunID,
		Machine: e.piece.Machine, ArchivedAt: e.piece.ArchivedAt, ModifiedAt: e.piece.ModifiedAt, PieceOffset: e.piece.Offset,
	}}
	if e.threads.byID == nil {
		e.threads.byID = map[[2]string]*thread{}
	}
	e.threads.list, e.threads.byID[id] = append(e.threads.list, t), t
	return t
}

// locate gives a line its key, thread and time, and notes what it says of the thread.
func (e *Extractor) locate(l *line) {
	at := timeOf(l.timestamp)
	if !at.IsZero() {
		e.lastTime = at
	}
	if at.After(e.latestAt) {
		e.latestAt = at
	}
	if uuid := l.uuid.GetStringBytes(); len(uuid) > 0 {
		l.key = keyOf(uuid)
	} else {
		l.key = e.keyWithoutUUID(l)
	}

	sessionID := cmp.Or(e.labels.of(l.sessionID), e.place.SessionID, "unknown")
	agentID, isInline := e.agentOf(l)
	l.isModelCall = agentID == modelCallsAgent
	if l.isModelCall {
		agentID = e.callingAgent(l)
	}
	l.thread = e.thread(sessionID, agentID)
	if isInline {
		e.noteInline(l)
	}
	payerID := e.labels.of(l.payerID)
	isCopy := payerID != "" && payerID != sessionID
	if isCopy {
		holder := l.thread
		l.thread = e.thread(payerID, agentID)
		l.thread.IsCopy, holder.CopiedFrom = true, payerID
		holder.CopiedFromKey, holder.CopiedUntil = l.thread.ThreadKey, cmp.Or(at, holder.CopiedUntil)
		l.followsPrompt, holder.isPrompted = holder.isPrompted, false
	}

	t := l.thread
	l.origin = Origin{
		SessionKey: t.SessionKey, ThreadKey: t.ThreadKey, VersionAt: e.piece.VersionAt, Position: e.position,
		At: cmp.Or(e.lastTime, e.piece.ModifiedAt), IsCopy: isCopy,
	}
	if l.isModelCall && l.Get("attachment", "sent") == nil {
		return // only a call's first line names its thread
	}
	t.At = cmp.Or(t.At, at)
	if at.After(t.EndedAt) {
		t.EndedAt = at
	}
	e.fill(&t.Cwd, l.cwd)
	e.fill(&t.ClientVersion, l.version)
	e.fill(&t.Entrypoint, l.entrypoint)
	e.fill(&t.TeamName, l.teamName)
	e.fill(&t.AttributedType, l.agentType)
	if l.teamName != nil {
		e.fill(&t.AgentName, l.agentName)
	}
	if isInline {
		e.emit(l, Event{Kind: InlineLine, Key: ^l.key})
		l.events = 0
	}
}

// fill keeps the first value that a field has.
func (e *Extractor) fill(field *string, value *fastjson.Value) {
	if *field == "" && value != nil {
		*field = e.labels.of(value)
	}
}

// keyWithoutUUID makes a key for a line that has no uuid. It uses only what
// redaction keeps, so the key is the same after a forget.
func (e *Extractor) keyWithoutUUID(l *line) Key {
	e.scratch = binary.AppendVarint(e.scratch[:0], e.position)
	e.scratch = binary.AppendVarint(e.scratch, e.lastTime.UnixMicro())
	e.scratch = append(append(e.scratch, e.place.SessionID...), e.place.AgentID...)
	return keyOf(append(append(e.scratch, l.sessionID.GetStringBytes()...), l.kind.GetStringBytes()...))
}

// agentOf returns the subagent that wrote a line. Version 1.0 gave subagents no
// id, so one is made from the first line of theirs that this piece leads back to.
func (e *Extractor) agentOf(l *line) (agentID string, isInline bool) {
	if e.place.AgentID == "" && isType(l.isSidechain, fastjson.TypeFalse) {
		return "", false
	}
	if agentID = cmp.Or(e.labels.of(l.agentID), e.place.AgentID); agentID != "" || !l.isSidechain.GetBool() && !l.isWrapped {
		return agentID, false
	}
	first := l.key
	if parent := l.parentUUID.GetStringBytes(); len(parent) > 0 {
		first = keyOf(parent)
	}
	return cmp.Or(e.threads.inline[first], inlineID(first)), true
}

func (e *Extractor) noteInline(l *line) {
	if e.threads.inline == nil {
		e.threads.inline = map[Key]string{}
	}
	if parent := l.parentUUID.GetStringBytes(); len(parent) > 0 && e.threads.inline[keyOf(parent)] == "" {
		l.thread.Continues = keyOf(parent)
	}
	e.threads.inline[l.key] = l.thread.AgentID
	l.thread.agentKey = 0 // the id differs from piece to piece
}

func (e *Extractor) agentMeta(meta *fastjson.Value) {
	if e.place.SessionID == "" {
		return
	}
	t := e.thread(e.place.SessionID, e.place.AgentID)
	t.AgentType = textOf(meta.Get("agentType"))
	t.AgentName = textOf(meta.Get("name"))
	t.Description = textOf(meta.Get("description"))
	t.ParentCallID = textOf(meta.Get("toolUseId"))
	t.ParentAgentID = textOf(meta.Get("parentAgentId"))
	t.RequestShape = textOf(meta.Get("requestShape"))
	t.Depth = countOf(meta.Get("spawnDepth"))
	t.IsFork = meta.GetBool("isFork")
}
