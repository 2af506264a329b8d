package ask

import (
	"context"
	"slices"

	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// withOpenings is FillOpenings for rows that are still to be read.
func (r *Reader) withOpenings(ctx context.Context, rows table.Rows) (table.Rows, error) {
	if !slices.ContainsFunc(addressColumns(rows.Columns()), func(i int) bool { return i >= 0 }) {
		return rows, nil
	}
	t, err := table.Collect(rows)
	if err != nil {
		return nil, err
	}
	return t.Stream(), r.FillOpenings(ctx, t)
}

// addressColumns gives the index of each column's address, or -1.
func addressColumns(columns []table.Column) (indexes []int) {
	for _, column := range columns {
		indexes = append(indexes, table.Index(columns, column.Name+queries.AddressSuffix))
	}
	return indexes
}

// FillOpenings fills each null in a column `x` from the line that `x_address` names.
// That is conversation text, which the catalog does not hold.
func (r *Reader) FillOpenings(ctx context.Context, t *table.Table) error {
	sources := addressColumns(t.Columns)
	var cells []*any
	var lines []transcript.Address
	for _, row := range t.Rows {
		for i, source := range sources {
			if source < 0 || row[i] != nil {
				continue
			}
			var line transcript.Address
			if text, _ := row[source].(string); line.UnmarshalText([]byte(text)) == nil {
				cells, lines = append(cells, &row[i]), append(lines, line)
			}
		}
	}
	openings, err := r.Openings(ctx, lines...)
	for i, opening := range openings {
		if opening != "" {
			*cells[i] = opening
		}
	}
	return err
}
