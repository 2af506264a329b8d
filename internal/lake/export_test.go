package lake

import (
	"context"
	"errors"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// ChangeWithoutCatalog makes a change as the lake does, less DuckDB, which is
// what takes the time.
func (l *Lake) ChangeWithoutCatalog(ctx context.Context, open opener, do func(*etl.Writer) error) error {
	unlock, err := l.Archive.Lock(ctx, nil)
	if err != nil {
		return err
	}
	defer unlock()
	w, err := open(ctx, l.Archive)
	if err != nil {
		return err
	}
	if err := do(w); err != nil {
		return err
	}
	if _, err := w.Finish(); err != nil {
		return err
	}
	return errors.Join(w.Close(ctx))
}

// SnapshotWithoutCatalog is Snapshot as such a change.
func (l *Lake) SnapshotWithoutCatalog(ctx context.Context, r Request) error {
	return l.ChangeWithoutCatalog(ctx, etl.Open, func(w *etl.Writer) error {
		if err := (&change{lake: l, writer: w}).decide(ctx, r, &Snapshot{}); err != nil {
			return err
		}
		options, _ := l.Options(r, w.Decisions())
		_, err := w.Snapshot(ctx, options)
		return err
	})
}

// CheckBuiltCatalog is what Verify checks of a catalog, less the comparison with
// one that is built whole. That takes long, and can only fail after an update.
func (l *Lake) CheckBuiltCatalog(ctx context.Context, tables etl.Tables) (problems []string, err error) {
	if stamp := l.Stamp(); stamp.Tables != tables.Digest || stamp.Schema != schema.Digest() || !l.hasCatalogOf(stamp) {
		return []string{"the catalog is behind or damaged"}, nil
	}
	err = inCatalog(l.CatalogPath(), func(db *duck.DB) (err error) {
		problems, err = catalog.Check(ctx, db)
		return err
	})
	return problems, err
}
