package notebooks

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Runner runs the blocks of one notebook. If a block has a name, later SQL
// must be able to select from it as from a table.
type Runner interface {
	// SQL runs a statement under the filters that the user gave.
	SQL(ctx context.Context, name, sql string) (*Result, error)
	// Query runs a saved query. The command line is its name and then its flags.
	Query(ctx context.Context, name string, commandLine []string) (*Result, error)
}

// MaxRows is the most rows that a Runner need return. Later SQL sees them all.
const MaxRows = 100_000

// Result is the rows of a block.
type Result struct {
	Columns []Column
	Rows    [][]Value
	// RowCount includes the rows past MaxRows.
	RowCount int
	// Reason says why there are no rows, if that is known.
	Reason string
	// IsTransposed asks for a table with a line per column.
	IsTransposed bool
	// SQL is what was run.
	SQL string
}

// Column describes a column of a result.
type Column struct {
	Name, Label string
	// IsShown is false for a column that the default table leaves out.
	IsShown, IsNumber bool
	// IsDollars and IsShare give the unit of a number, for a chart's axis.
	IsDollars, IsShare bool
}

// Value is a field of a row.
type Value struct {
	// Data is nil, a float64, a time.Time or a string.
	Data any
	// Text is how a table writes the value, on one line.
	Text string
	// Figure is how a sentence writes it. Only the first row needs it.
	Figure string
}

func (r *Result) column(name string) (int, error) {
	var names []string
	for _, c := range r.Columns {
		names = append(names, c.Name)
	}
	i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	if i < 0 {
		return 0, fmt.Errorf("no column %q: there are %s", name, strings.Join(names, ", "))
	}
	return i, nil
}
