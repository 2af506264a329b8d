package queries

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	sortParam = Param{
		Flag: "sort", Variable: "sort", Type: Text,
		Help: "order the rows by this `column` or the start of its name, largest first; add :asc for the reverse",
	}
	limitParam = Param{Flag: "limit", Variable: "limit", Type: Integer, Help: "only the first `N` rows"}
)

// Order is what --sort and --limit ask of a query's rows.
type Order struct {
	// Sort is the column as it was typed, or empty for the query's own order.
	Sort string
	// IsAscending puts the smallest first.
	IsAscending bool
	// Limit is nil for all rows.
	Limit *int64
}

// Order reads --sort and --limit from q's variables. A query that has a parameter
// of either name obeys it itself.
func (q *Query) Order(variables Variables) (order Order, err error) {
	if text, ok := variables[sortParam.Variable].(string); ok && !q.hasFlag(sortParam.Flag) {
		column, direction, _ := strings.Cut(strings.ToLower(text), ":")
		order.Sort, order.IsAscending = column, direction == "asc"
		if column == "" || !slices.Contains([]string{"", "asc", "desc"}, direction) {
			return order, fmt.Errorf("--sort %q: want COLUMN, COLUMN:asc or COLUMN:desc", text)
		}
	}
	if limit, ok := variables[limitParam.Variable].(int64); ok && !q.hasFlag(limitParam.Flag) {
		if limit < 0 {
			return order, errors.New("--limit cannot be negative")
		}
		order.Limit = &limit
	}
	return order, nil
}

// FindColumn returns the column that typed means: the one with that name or heading, else the
// first that begins so. What a table shows comes first, and before all the cost.
func (l Layout) FindColumn(typed string, columns []string) (string, error) {
	plain := strings.NewReplacer("-", "_", " ", "_")
	wanted := plain.Replace(strings.ToLower(strings.TrimSpace(typed)))
	candidates := slices.DeleteFunc(slices.Concat([]string{"cost_usd"}, l.Shown(columns), columns), func(name string) bool {
		return !slices.Contains(columns, name)
	})
	for _, matches := range []func(name, heading string) bool{
		func(name, _ string) bool { return name == wanted },
		func(_, heading string) bool { return heading == wanted },
		func(name, _ string) bool { return strings.HasPrefix(name, wanted) },
		func(_, heading string) bool { return strings.HasPrefix(heading, wanted) },
	} {
		for _, name := range candidates {
			if matches(strings.ToLower(name), plain.Replace(strings.ToLower(l.Style(name).Heading))) {
				return name, nil
			}
		}
	}
	return "", fmt.Errorf("--sort %q: no column begins so; there are %s", typed, strings.Join(columns, ", "))
}
