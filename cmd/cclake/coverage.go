package main

import (
	"fmt"
	"slices"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/schema/catalog"
)

// coverage watches the rows of a query that narrows by itself, since the
// caveats of the filters need not be true of them.
type coverage struct {
	render.Rows
	hasUnpriced       bool
	firstDay, lastDay any
}

func (c *coverage) Next() bool {
	if !c.Rows.Next() {
		return false
	}
	row := c.Values()
	value := func(name string) any {
		if i := slices.IndexFunc(c.Columns(), func(column catalog.Column) bool { return column.Name == name }); i >= 0 {
			return row[i]
		}
		return nil
	}
	unpriced, _ := catalog.Float(value("unpriced_requests"))
	c.hasUnpriced = c.hasUnpriced || unpriced > 0
	c.firstDay, c.lastDay = value("first_day"), value("last_day")
	return true
}

// notices qualifies the rows seen. selected are the caveats of the filters.
func (c *coverage) notices(selected catalog.CostCaveats) (sentences []string) {
	if c.firstDay != nil && c.lastDay != nil {
		sentences = append(sentences, fmt.Sprintf("This covers %v to %v.", c.firstDay, c.lastDay))
	}
	if c.hasUnpriced {
		sentences = append(sentences, "No price for some of these requests (`cclake models` shows which), "+unpricedEffect)
	}
	if selected.UnfinishedShare >= leastShare {
		sentences = append(sentences, "Counting also what these rows leave out, "+render.Cell("share", selected.UnfinishedShare)+
			" of the cost may be too low: it "+unfinishedCause)
	}
	return sentences
}
