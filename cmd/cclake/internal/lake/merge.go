package lake

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
)

// Merge takes in the segments of the archive in dir, and returns how many were
// new. All of them are checked before anything here changes.
func (l *Lake) Merge(ctx context.Context, dir string) (added int, outcome Outcome, err error) {
	from := archive.At(dir)
	if !from.Exists() && filepath.Base(dir) == archive.RawDir {
		from = archive.At(filepath.Dir(filepath.Clean(dir)))
	}
	if _, err := os.Stat(from.Path(archive.RawDir)); errors.Is(err, os.ErrPermission) {
		return 0, outcome, fmt.Errorf("%w: an archive is readable by its owner alone", err)
	} else if !from.Exists() {
		return 0, outcome, fmt.Errorf("%s is no archive: name a folder that has a raw/ in it", dir)
	}
	segments, strays, err := etl.Lacking(ctx, l.Archive, from)
	if err != nil {
		return 0, outcome, fmt.Errorf("nothing was merged from %s: %w", dir, err)
	}
	outcome, err = l.change(ctx, func(w *etl.Writer) (err error) {
		added, err = w.Merge(ctx, from, segments)
		return err
	})
	outcome.Strays = append(outcome.Strays, strays...)
	return added, outcome, err
}
