package ask

import (
	"context"

	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
)

// Columns describes the columns of a view or a macro.
func (r *Reader) Columns(ctx context.Context, d catalog.Definition) (columns []catalog.ColumnDefinition, err error) {
	err = r.With(ctx, Request{}, func(db *duck.DB) (err error) {
		columns, err = catalog.Columns(ctx, db, d)
		return err
	})
	return columns, err
}

// ViewColumns describes the columns of each public view, by its name.
func (r *Reader) ViewColumns(ctx context.Context) (columns map[string][]catalog.ColumnDefinition, err error) {
	columns = map[string][]catalog.ColumnDefinition{}
	err = r.With(ctx, Request{}, func(db *duck.DB) (err error) {
		for _, d := range catalog.Definitions() {
			if err == nil && !d.IsMacro {
				columns[d.Name], err = catalog.Columns(ctx, db, d)
			}
		}
		return err
	})
	return columns, err
}
