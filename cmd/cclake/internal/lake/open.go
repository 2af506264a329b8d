package lake

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/schema/catalog"
)

// Open opens the catalog for reading, with the lake's prices. It takes no lock
// and writes nothing. Before the first snapshot the catalog is an empty one.
func (l *Lake) Open(ctx context.Context) (*catalog.DB, error) {
	if _, err := os.Stat(l.CatalogPath()); errors.Is(err, os.ErrNotExist) {
		return l.openEmpty(ctx)
	} else if errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("%w: an archive is readable by its owner alone", err)
	}
	db, err := catalog.Open(l.CatalogPath())
	if err != nil {
		return nil, fmt.Errorf("%w: cclake snapshot builds the catalog again", err)
	}
	err = db.UseRawDir(ctx, l.rawDir())
	if err == nil && l.Stamp().Prices != l.pricesDigest() {
		err = db.UsePrices(ctx, l.Prices)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (l *Lake) openEmpty(ctx context.Context) (*catalog.DB, error) {
	segments, _, err := l.Archive.Segments()
	if err != nil {
		return nil, err
	}
	// Beside a first snapshot that is still running, nothing is the right answer.
	if len(segments) > 0 && !l.Archive.IsLocked() {
		return nil, fmt.Errorf("the archive in %s has no catalog: run cclake snapshot to build it", l.Archive.Dir)
	}
	dir, err := os.MkdirTemp("", "cclake-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	empty := At(dir)
	unlock, err := empty.Archive.Lock(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer unlock()
	writer, err := etl.Open(ctx, empty.Archive)
	if err != nil {
		return nil, err
	}
	tables, err := writer.Finish()
	if err != nil {
		return nil, err
	}
	return catalog.BuildInMemory(ctx, l.input(tables), l.Prices)
}
