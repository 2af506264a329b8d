package lake

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// Verify checks every byte of the archive. If something is wrong and repair is
// not nil, it repairs under that request and checks again.
func (l *Lake) Verify(ctx context.Context, repair *Request) (v Verification, err error) {
	if err := l.Require(); err != nil {
		return v, err
	}
	v.Dir = l.Archive.Dir
	v.Findings, err = l.verify(ctx)
	if err != nil || repair == nil || v.IsSound() {
		return v, err
	}
	repaired, err := l.Repair(ctx, *repair)
	if err != nil {
		return v, err
	}
	v.Repair, v.Before = &repaired, v.Findings
	v.Findings, err = l.verify(ctx)
	return v, err
}

// verify checks raw/, then tables/ against it, then the catalog against those.
func (l *Lake) verify(ctx context.Context) (etl.Findings, error) {
	// Verifying writes nothing, so it goes on where the lock cannot be had: on a
	// read-only or a full disk.
	if unlock, err := l.Archive.Lock(ctx, l.Waiting); err == nil {
		defer unlock()
	} else if ctx.Err() != nil {
		return etl.Findings{}, err
	}
	findings, err := etl.Verify(ctx, l.Archive)
	if err != nil || len(findings.Damage)+len(findings.Derived) > 0 || findings.IsBare {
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
		d, err := l.createCatalog(ctx, fresh)
		return &draft{Draft: d, cleanUp: func() { _ = os.Remove(fresh) }}, err
	}, func(d *catalog.Draft) error { return d.Fill(ctx, l.input(tables)) })
	if err != nil {
		return nil, err
	}
	var got, want map[string]string
	err = errors.Join(
		inCatalog(fresh, func(db *duck.DB) (err error) {
			want, err = catalog.Fingerprints(ctx, db)
			return err
		}),
		inCatalog(l.CatalogPath(), func(db *duck.DB) (err error) {
			got, err = catalog.Fingerprints(ctx, db)
			if err == nil {
				problems, err = catalog.Check(ctx, db)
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

func inCatalog(path string, use func(*duck.DB) error) error {
	db, err := duck.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

// Verification is what verifying an archive has found, and a repair has done about it.
type Verification struct {
	etl.Findings
	Dir string
	// Repair is nil unless one ran, and Before is then what it began with.
	Repair *Snapshot
	Before etl.Findings
}

// Err is nil if the archive is sound.
func (v Verification) Err() error {
	switch {
	case v.IsSound():
		return nil
	case v.Repair != nil:
		return fmt.Errorf("the archive in %s is still not sound", v.Dir)
	case len(v.Damage)+len(v.Incomplete) == 0:
		return fmt.Errorf("raw/ is sound, so nothing is lost: cclake verify --repair rebuilds the rest of %s", v.Dir)
	}
	return fmt.Errorf("the archive in %s is not sound", v.Dir)
}
