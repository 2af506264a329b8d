package ask

import (
	"strconv"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// Values of --sort for the query sessions.
const (
	NewestFirst  = "started_at"
	DearestFirst = "cost_usd"
)

// CostRow is a row of the query daily, projects or models.
type CostRow struct {
	Day            table.Day
	Model, Project string
	conversation.Cost
}

// DayCosts returns the request for the cost by day and model, under the filters of r.
func (r Request) DayCosts() Request {
	return r.For("daily", queries.Arguments{"breakdown": {"true"}})
}

// DearestSessions returns the request for so many, under the filters of r.
func (r Request) DearestSessions(limit int) Request {
	return r.For("sessions", queries.Arguments{"sort": {DearestFirst}, "limit": {strconv.Itoa(limit)}})
}
