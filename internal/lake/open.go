package lake

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/prices"
)

// Open opens the catalog for reading, with the lake's prices. It takes no lock
// and writes nothing. Before the first snapshot the catalog is an empty one.
func (l *Lake) Open(ctx context.Context) (*duck.DB, error) {
	db, err := l.OpenFile(ctx)
	if err != nil {
		return nil, err
	}
	if err := l.SetUp(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// OpenFile is the first half of Open, for a database that several connections will share.
func (l *Lake) OpenFile(ctx context.Context) (*duck.DB, error) {
	if _, err := os.Stat(l.CatalogPath()); errors.Is(err, os.ErrNotExist) {
		empty, err := l.openEmpty(ctx)
		// A writer may have published one since, or been between the two steps
		// that a rename takes on some disks of Windows.
		if _, statErr := os.Stat(l.CatalogPath()); statErr != nil {
			return empty, err
		}
		if err == nil {
			empty.CloseInBackground()
		}
	} else if errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("%w: an archive is readable by its owner alone", err)
	}
	db, err := duck.Open(l.CatalogPath())
	if err != nil {
		return nil, fmt.Errorf("%w: cclake snapshot builds the catalog again", err)
	}
	return db, nil
}

// SetUp tells a connection where raw/ is, and which prices are in force.
func (l *Lake) SetUp(ctx context.Context, db *duck.DB) error {
	if err := catalog.UseRawDir(ctx, db, l.RawDir()); err != nil {
		return err
	}
	// Another release's catalog keeps its prices, since its views expect its own tables.
	if stamp := l.Stamp(); stamp.Prices == l.pricesDigest() || stamp.IsOfAnotherRelease() {
		return nil
	}
	list, err := l.prices.Rows()
	if err != nil {
		return err
	}
	return catalog.UsePrices(ctx, db, list)
}

func (l *Lake) openEmpty(ctx context.Context) (*duck.DB, error) {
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
	return catalog.BuildInMemory(ctx, l.input(tables), prices.Builtin())
}
