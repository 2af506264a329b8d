package queries

import (
	"context"

	"github.com/cclake/cclake/schema/catalog"
)

// Table runs the query and returns all its rows. Its session stays in force on db.
func (c Call) Table(ctx context.Context, db *catalog.DB) (*catalog.Table, error) {
	if err := db.Use(ctx, c.Session); err != nil {
		return nil, err
	}
	return db.Table(ctx, c.Query.SQL)
}
