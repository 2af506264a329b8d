package conversation

import (
	"slices"
	"time"

	"github.com/cclake/cclake/etl/transcript"
)

// Outline is what the catalog knows of a conversation.
type Outline struct {
	Session Session
	Thread  Thread
	// Subagents are all those of the session.
	Subagents []Thread
	// Turns is empty for a subagent.
	Turns Turns
}

// StartedIn returns the subagents that began during one of the Turns.
func (o Outline) StartedIn(turn *Turn) []Thread {
	return slices.DeleteFunc(slices.Clone(o.Subagents), func(t Thread) bool { return o.Turns.At(t.StartedAt) != turn })
}

// Session describes a session, its subagents included.
type Session struct {
	SessionID, Project, Title string
	// TitleAddress is that of its first prompt.
	TitleAddress        transcript.Address
	StartedAt, EndedAt  time.Time
	ForkedFromSessionID string
	Cost
}

// Cost is what some requests cost.
type Cost struct {
	Requests, UnpricedRequests int64
	// CostUSD is nil if no request has a price.
	CostUSD *float64
}

// Thread describes a main conversation or a subagent run.
type Thread struct {
	SessionID, AgentID     string
	AgentType, Description string
	// ParentAgentID made the tool call that started it, ParentCallID.
	ParentAgentID, ParentCallID string
	ThreadKey                   int64
	StartedAt                   time.Time
	// OwnerKeys are the threads that paid for lines of which this one holds copies.
	OwnerKeys []int64
	// IsSelected says that it passes every filter but the time.
	IsSelected bool
	Cost
}

// Turn is a prompt of a main conversation, and all the work that it caused.
type Turn struct {
	SessionID     string
	TurnNumber    int
	PromptedAt    time.Time
	PromptAddress transcript.Address
	// IsRewound says that the user later went back to before it.
	IsRewound bool
	Cost
}

// Turns are those of one session, in the order of their lines.
type Turns []Turn

// Of returns the turn that a line is part of, or nil before the first.
func (turns Turns) Of(line transcript.Address) *Turn {
	i, isPrompt := slices.BinarySearchFunc(turns, line, func(t Turn, line transcript.Address) int { return t.PromptAddress.Compare(line) })
	if !isPrompt {
		i--
	}
	if i < 0 {
		return nil
	}
	return &turns[i]
}

// At returns the turn that was the latest at some time, or nil.
func (turns Turns) At(at time.Time) (latest *Turn) {
	for i, t := range turns {
		if !t.PromptedAt.After(at) && (latest == nil || !t.PromptedAt.Before(latest.PromptedAt)) {
			latest = &turns[i]
		}
	}
	return latest
}
