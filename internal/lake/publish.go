package lake

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/platform"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/schema"
)

// tidyEvery is how many updates pass before one also tidies the catalog's file.
const tidyEvery = 8

// publish replaces the catalog by one that is made from tables, unless it is
// already. The replacement is a rename, so a reader keeps the file it has open.
func (c *change) publish(ctx context.Context, tables etl.Tables) error {
	l, stamp, in := c.lake, &c.stamp, c.lake.input(tables)
	// A shell opened without -readonly leaves a log, which must not be replayed
	// into another catalog.
	if _, err := os.Lstat(l.CatalogPath() + ".wal"); err == nil {
		if err := l.Archive.FS.RemoveAll(l.CatalogPath() + ".wal"); err != nil {
			return err
		}
	}
	if c.isReusable() && stamp.Tables == tables.Digest && stamp.RawDir == in.RawDir {
		return nil
	}
	// An update holds its facts in memory, and beats a full build only when few batches are new.
	const fewBatches = 4
	added := len(tables.Files["pieces"]) - tables.Old
	isUpdate := c.isReusable() && stamp.Tables == tables.OldDigest && added > 0 && added <= max(fewBatches, tables.Old/2)
	fill := func(d *catalog.Draft) error { return d.Fill(ctx, in) }
	if isUpdate {
		stamp.Updates++
		fill = func(d *catalog.Draft) error { return d.Update(ctx, in, tables.Old, stamp.Updates%tidyEvery == 0) }
	} else {
		stamp.Updates = 0
		freeMemory()
	}
	d, err := l.finishDraft(ctx, func() (*draft, error) { return c.takeDraft(ctx, isUpdate) }, func(d *catalog.Draft) error {
		if err := fill(d); err != nil {
			return err
		}
		return c.readFigures(ctx, d.DB())
	})
	if err != nil {
		return err
	}
	defer d.discard()
	stamp.Requests = d.requests
	stamp.Schema, stamp.Prices, stamp.Tables, stamp.RawDir = schema.Digest(), l.pricesDigest(), tables.Digest, in.RawDir
	stamp.Catalog, err = archive.HashFile(d.path)
	if err != nil {
		return err
	}
	return l.install(d.path)
}

func (l *Lake) input(tables etl.Tables) catalog.Input {
	return catalog.Input{Files: tables.Files, RawDir: l.RawDir(), Segments: tables.Segments}
}

// RawDir is the absolute path of raw/.
func (l *Lake) RawDir() string {
	dir := l.Archive.Path(archive.RawDir)
	if absolute, err := filepath.Abs(dir); err == nil {
		return absolute
	}
	return dir
}

func (l *Lake) hasCatalogOf(stamp Stamp) bool {
	hash, err := archive.HashFile(l.CatalogPath())
	return err == nil && hash == stamp.Catalog
}

func (l *Lake) install(path string) error {
	if !strings.HasPrefix(path, l.Archive.Path()) {
		scratch := l.Archive.Scratch()
		if err := l.copyFile(path, scratch); err != nil {
			return err
		}
		path = scratch
	}
	return errors.Join(platform.Seal(path), l.Archive.Publish(path, l.CatalogPath()))
}

func (l *Lake) copyFile(from, to string) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	return l.Archive.WriteNew(to, func(w io.Writer) error {
		_, err := io.Copy(w, original)
		return err
	})
}
