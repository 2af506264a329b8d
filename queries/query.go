// Package queries holds the saved queries: one SQL file per question, whose
// header is its help and its flags. docs/guide/writing-queries.md describes the header.
package queries

import "slices"

// Query is a saved query.
type Query struct {
	Name     string
	Question string
	Help     string
	Topic    string
	Params   []Param
	Examples []string // flags, without the command
	Layout   Layout
	// Empty says why there may be no rows.
	Empty string
	// Narrows says when the rows cover less than the filters select: "always",
	// or the variable of the parameter that makes it so.
	Narrows string
	// PeriodDays, unless zero, is how many days the query covers when no --since
	// or --session is given. They end with the last selected request.
	PeriodDays int
	// SQL is the whole file, so that the lines in an error are the file's.
	SQL string
	// Path is the file of a query of the user's own, and empty for a built-in one.
	Path string
	// Err is why the file is not a valid query. One bad file spoils no other.
	Err error
}

// Layout says how to show a result to a person. It holds column names.
type Layout struct {
	// Show lists the columns to show, in order. None means all. See Shown.
	Show []string
	// Drop lists the columns to give up for width, first to go first.
	Drop []string
	// Total lists the columns to sum.
	Total []string
	// Bar is the column to draw as a bar too.
	Bar string
	// UnitPrices are columns of prices whose names do not say so.
	UnitPrices []string
	// Compared is the column without which a row stays out of the totals.
	Compared string
	// Labels replace the headings that are made from column names.
	Labels map[string]string
	// IsTransposed asks for a line per column.
	IsTransposed bool
}

// Shown returns the names to show, of a result with these columns. In Show,
// "..." first stands for all the columns before the one that is named next.
func (l Layout) Shown(columns []string) []string {
	switch {
	case len(l.Show) == 0:
		return columns
	case len(l.Show) > 1 && l.Show[0] == "...":
		leading := max(slices.Index(columns, l.Show[1]), 0)
		return slices.Concat(columns[:leading], l.Show[1:])
	}
	return l.Show
}

// defaultBar draws the cost, where that is summed and ends a row or comes just before its share.
func (l Layout) defaultBar() string {
	const cost = "cost_usd"
	shown := slices.DeleteFunc(slices.Clone(l.Show), func(name string) bool { return name == "cost_share" })
	if slices.Contains(l.Total, cost) && len(shown) > 0 && shown[len(shown)-1] == cost {
		return cost
	}
	return ""
}
