package ask

import "time"

// Explanation says why a session cost what it did.
type Explanation struct {
	SessionID           string    `json:"session_id"`
	Project             string    `json:"project"`
	Title               string    `json:"title"`
	StartedAt           time.Time `json:"started_at"`
	EndedAt             time.Time `json:"ended_at"`
	ForkedFromSessionID string    `json:"forked_from_session_id,omitempty"`

	// Total is that of all threads.
	Total Spending `json:"total"`
	// Main is nil if the main conversation made no request.
	Main      *ExplainedThread  `json:"main"`
	Subagents []ExplainedThread `json:"subagents"`
	// Causes has the whole cost by source and name. All lists are dearest first.
	Causes      []ExplainedItem    `json:"causes"`
	Items       []ExplainedItem    `json:"items"`
	Rebuilds    []ExplainedRebuild `json:"rebuilds"`
	Delegations DelegationCount    `json:"delegations"`
	// BestSaving is its first row of savings, if any change is worth making.
	BestSaving *Saving `json:"best_saving"`
}

// Spending is a sum of requests. The dollars are of those that have a price.
type Spending struct {
	Requests         int64    `json:"requests"`
	UnpricedRequests int64    `json:"unpriced_requests"`
	CostUSD          float64  `json:"cost_usd"`
	UnloggedUSD      float64  `json:"unlogged_usd"`
	Models           []string `json:"models"`
}

// ExplainedThread is a main conversation or a subagent.
type ExplainedThread struct {
	AgentID     string `json:"agent_id,omitempty"`
	AgentType   string `json:"agent_type"`
	Description string `json:"description,omitempty"`
	IsWarmup    bool   `json:"is_warmup,omitzero"`
	Prompts     int64  `json:"prompts"`
	Spending
	// ContextTokens has the context of each request of a main conversation.
	ContextTokens []int64 `json:"context_tokens,omitempty"`
	// Compactions are the indexes, from 1, of the requests that followed one.
	Compactions []int64 `json:"compactions,omitempty"`
}

// ExplainedItem is a row of ledger(), or the sum of those with one source and name.
type ExplainedItem struct {
	Source    string  `json:"source"`
	Name      string  `json:"name,omitempty"`
	Label     string  `json:"label,omitempty"`
	AgentType string  `json:"agent_type,omitempty"`
	Tokens    float64 `json:"tokens"`
	// Requests held it, from the one with this index on.
	Requests          int64   `json:"requests,omitzero"`
	FirstRequestIndex int64   `json:"first_request_index,omitzero"`
	OutputUSD         float64 `json:"output_usd"`
	WriteUSD          float64 `json:"write_usd"`
	RereadUSD         float64 `json:"reread_usd"`
	RebuildUSD        float64 `json:"rebuild_usd"`
	CostUSD           float64 `json:"cost_usd"`
	Address           string  `json:"address,omitempty"` // of its line
	IsSingle          bool    `json:"-"`
}

// ExplainedRebuild is a request that sent again what had been cached.
type ExplainedRebuild struct {
	AgentID      string    `json:"agent_id,omitempty"`
	AgentType    string    `json:"agent_type"`
	RequestIndex int64     `json:"request_index"`
	RequestedAt  time.Time `json:"requested_at"`
	Tokens       int64     `json:"tokens"`
	RebuildUSD   float64   `json:"rebuild_usd"`
	Cause        string    `json:"cause"`
	IdleSeconds  float64   `json:"idle_seconds"`
}
