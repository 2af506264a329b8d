package queries

import (
	_ "embed"
	"slices"
)

// ExportsFlag is the parameter that makes a query a team's: it then reads the
// exports in that folder through TeamViews, and no archive.
const ExportsFlag = "exports"

// TeamViews is the SQL of the views that team queries select from.
//
//go:embed team/views.sql
var TeamViews string

// ReadsExports reports whether q is a team query.
func (q *Query) ReadsExports() bool { return q.hasFlag(ExportsFlag) }

// exportFilters are the filters whose columns an export holds.
var exportFilters = []string{"since", "until", "project", "session", "model", "agent_type"}

// Takes reports whether q can apply one of its Parameters.
func (q *Query) Takes(p Param) bool {
	return !q.ReadsExports() || !p.IsFilter() || slices.Contains(exportFilters, p.Variable)
}
