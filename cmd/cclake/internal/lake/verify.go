package lake

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/schema"
	"github.com/cclake/cclake/schema/catalog"
)

// Verify checks raw/, then tables/ against it, then the catalog against those.
func (l *Lake) Verify(ctx context.Context) (etl.Findings, error) {
	// Verifying writes nothing, so it goes on where the lock cannot be had: on a
	// read-only or a full disk.
	if unlock, err := l.Archive.Lock(ctx, l.Waiting); err == nil {
		defer unlock()
	} else if ctx.Err() != nil {
		return etl.Findings{}, err
	}
	findings, err := etl.Verify(ctx, l.Archive)
	if err != nil || len(findings.Damage)+len(findings.Derived) > 0 {
		return findings, err
	}
	switch stamp := l.Stamp(); {
	case stamp.Tables != findings.Tables.Digest || stamp.Schema != schema.Digest():
		findings.Derived = append(findings.Derived, CatalogName+" is behind tables/, or was built by another release")
	case !l.hasCatalogOf(stamp):
		findings.Derived = append(findings.Derived, CatalogName+" is missing or damaged")
	default:
		findings.Derived, err = l.checkCatalog(ctx, findings.Tables)
	}
	return findings, err
}

// checkCatalog runs the data checks, and compares the catalog, which has grown
// by updates, with one built at once.
func (l *Lake) checkCatalog(ctx context.Context, tables etl.Tables) (problems []string, err error) {
	dir, err := os.MkdirTemp("", "cclake-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	fresh := filepath.Join(dir, CatalogName)
	freeMemory()
	_, err = l.finishDraft(ctx, func() (*draft, error) {
		d, err := catalog.Create(ctx, fresh)
		return &draft{Draft: d, cleanUp: func() { _ = os.Remove(fresh) }}, err
	}, func(d *catalog.Draft) error { return d.Fill(ctx, l.input(tables), l.Prices) })
	if err != nil {
		return nil, err
	}
	var got, want map[string]string
	err = errors.Join(
		inCatalog(fresh, func(db *catalog.DB) (err error) {
			want, err = db.Fingerprints(ctx)
			return err
		}),
		inCatalog(l.CatalogPath(), func(db *catalog.DB) (err error) {
			if got, err = db.Fingerprints(ctx); err == nil {
				problems, err = db.Check(ctx)
			}
			return err
		}))
	for _, table := range slices.Sorted(maps.Keys(want)) {
		if got[table] != want[table] {
			problems = append(problems, "the table "+table+" in "+CatalogName+" is not what tables/ gives")
		}
	}
	return problems, err
}

func inCatalog(path string, use func(*catalog.DB) error) error {
	db, err := catalog.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}
