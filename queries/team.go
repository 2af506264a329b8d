package queries

import _ "embed"

// ExportsFlag is the parameter that makes a query a team's: it then reads the
// exports in that folder through TeamViews, and no archive.
const ExportsFlag = "exports"

// TeamViews is the SQL of the views that team queries select from.
//
//go:embed team/views.sql
var TeamViews string

// ReadsExports reports whether q is a team query.
func (q *Query) ReadsExports() bool { return q.hasFlag(ExportsFlag) }

// ExportsDir is the folder that a team query was given.
func (c Call) ExportsDir() string {
	dir, _ := c.Session.Variables[ExportsFlag].(string)
	return dir
}
