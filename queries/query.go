// Package queries holds the saved queries: one SQL file per question, whose
// header is its help and its flags. docs/writing-queries.md describes the header.
package queries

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
	// SQL is the whole file, so that the lines in an error are the file's.
	SQL string
	// Path is the file of a query of the user's own, and empty for a built-in one.
	Path string
	// Err is why the file is not a valid query. One bad file spoils no other.
	Err error
}

// Layout says how to show a result to a person. It holds column names.
type Layout struct {
	// Show lists the columns to show, in order. None means all.
	Show []string
	// Drop lists the columns to give up for width, first to go first.
	Drop []string
	// Total lists the columns to sum.
	Total []string
	// Compared is the column without which a row stays out of the totals.
	Compared string
	// Labels replace the headings that are made from column names.
	Labels map[string]string
	// IsTransposed asks for a line per column.
	IsTransposed bool
}

// Topic is a group of queries.
type Topic struct {
	Title   string
	Queries []*Query
}

// topics are the built-in topics, in the order of listing.
var topics = []struct{ name, title string }{
	{"everyday", "Everyday reports"},
	{"subagents", "Which subagents are worth keeping?"},
	{"delegation", "When does delegating pay?"},
	{"context", "Why is the context so large?"},
	{"sessions", "One session, subagents or a team?"},
	{"overhead", "What does one delegation add?"},
	{"advice", "So what should I change?"},
	{"teams", "Across a team"},
	{"", "Your own"},
}
