package ask

import (
	"time"

	"github.com/cclake/cclake/internal/table"
)

// Totals is the row of the query period.
type Totals struct {
	FirstDay         table.Day `json:"first_day"`
	LastDay          table.Day `json:"last_day"`
	Days             int64     `json:"days"`
	Sessions         int64     `json:"sessions"`
	Requests         int64     `json:"requests"`
	UnpricedRequests int64     `json:"unpriced_requests"`
	CostUSD          *float64  `json:"cost_usd"`
	PreviousUSD      *float64  `json:"previous_usd"`
	ChangeShare      *float64  `json:"change_share"`
	Month            string    `json:"month"`
	MonthUSD         *float64  `json:"month_usd"`
	ProjectedUSD     *float64  `json:"projected_usd"`
	PlanUSD          *float64  `json:"plan_usd"`
	PlanPeriodUSD    *float64  `json:"plan_period_usd"`
	PlanMultiple     *float64  `json:"plan_multiple"`
}

// ProjectCost is a row of projects.
type ProjectCost struct {
	Project string   `json:"project"`
	CostUSD *float64 `json:"cost_usd"`
}

// SessionCost is a row of sessions. Its title is never the opening of a prompt, but may be made of one.
type SessionCost struct {
	SessionID string    `json:"session_id"`
	StartedAt time.Time `json:"started_at"`
	Project   string    `json:"project"`
	Title     string    `json:"title"`
	CostUSD   *float64  `json:"cost_usd"`
}

// PullRequestCost is a row of pull-requests.
type PullRequestCost struct {
	PullRequest string   `json:"pull_request"`
	URL         string   `json:"url"`
	CostUSD     *float64 `json:"cost_usd"`
}

// CauseCost is a row of profile by source.
type CauseCost struct {
	Source  string   `json:"source"`
	CostUSD *float64 `json:"cost_usd"`
}

// Change is a row of changes. Its project is empty for one across all.
type Change struct {
	Day        table.Day `json:"day"`
	Project    string    `json:"project"`
	AgentType  string    `json:"agent_type"`
	Metric     string    `json:"metric"`
	Before     float64   `json:"before"`
	After      float64   `json:"after"`
	Change     string    `json:"change"`
	Cause      string    `json:"cause"`
	MonthlyUSD *float64  `json:"monthly_usd"`
}

// Saving is a row of savings. Brief is Change without any file that was read or command that was run.
type Saving struct {
	Lever     string   `json:"lever"`
	Change    string   `json:"change"`
	Brief     string   `json:"brief,omitempty"`
	SavingUSD *float64 `json:"saving_usd"`
	Risk      string   `json:"risk"`
	Setting   string   `json:"setting,omitempty"`
	Command   string   `json:"command,omitempty"`
}
