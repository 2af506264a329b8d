package render

import (
	"iter"

	"github.com/cclake/cclake/schema/catalog"
)

// Rows is a stream of rows, such as *catalog.Rows.
type Rows interface {
	Columns() []catalog.Column
	Next() bool
	Values() []any
	Err() error
}

// RowsFrom returns rows that are made as they are written. The caller calls stop.
func RowsFrom(columns []catalog.Column, values iter.Seq[[]any]) (rows Rows, stop func()) {
	next, stop := iter.Pull(values)
	return &pulledRows{columns: columns, next: next}, stop
}

type pulledRows struct {
	columns []catalog.Column
	next    func() ([]any, bool)
	row     []any
}

func (r *pulledRows) Columns() []catalog.Column { return r.columns }
func (r *pulledRows) Values() []any             { return r.row }
func (r *pulledRows) Err() error                { return nil }

func (r *pulledRows) Next() (ok bool) {
	r.row, ok = r.next()
	return ok
}
