package lake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
)

// Merge is what a merge has done.
type Merge struct {
	Outcome
	Dir string
	// Added counts the segments that were missing or damaged here.
	Added int
	// Unsound has an error for each segment there that could not be taken.
	Unsound []error
	// IsFirst is set if the merge created the archive.
	IsFirst bool
}

// Merge takes in the sound segments of the archive in dir. Its tombstones
// apply here, and its other decisions do not.
func (l *Lake) Merge(ctx context.Context, dir string) (m Merge, err error) {
	from := archive.At(dir)
	if !from.Exists() && filepath.Base(dir) == archive.RawDir {
		from = archive.At(filepath.Dir(filepath.Clean(dir)))
	}
	if _, err := os.Stat(from.Path(archive.RawDir)); errors.Is(err, os.ErrPermission) {
		return m, fmt.Errorf("%w: an archive is readable by its owner alone", err)
	}
	if !from.Exists() {
		return m, fmt.Errorf("%s is no archive: name a folder that has a raw/ in it", dir)
	}
	_, strays, err := from.Segments()
	if err := cmp.Or(err, etl.RefuseNewerFormat(l.Archive), etl.RefuseNewerFormat(from)); err != nil {
		return m, fmt.Errorf("nothing was merged from %s: %w", dir, err)
	}
	m.Dir, m.IsFirst = dir, !l.Archive.Exists()
	m.Outcome, err = l.change(ctx, etl.OpenChecked, func(c *change) (err error) {
		m.Added, m.Unsound, err = c.writer.Merge(ctx, from)
		return err
	})
	m.Strays = append(m.Strays, strays...)
	return m, err
}
