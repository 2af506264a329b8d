package lake

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/schema"
	"github.com/cclake/cclake/schema/catalog"
)

// publish replaces the catalog by one that is level with tables, unless it is
// already. The replacement is a rename, so a reader keeps the file it has open.
func (l *Lake) publish(ctx context.Context, tables etl.Tables, stamp *Stamp) error {
	a, in := l.Archive, l.input(tables)
	// A shell opened without -readonly leaves a log, which must not be replayed
	// into another catalog.
	if _, err := os.Lstat(l.CatalogPath() + ".wal"); err == nil {
		if err := a.FS.RemoveAll(l.CatalogPath() + ".wal"); err != nil {
			return err
		}
	}
	isReusable := stamp.Schema == schema.Digest() && stamp.Prices == l.pricesDigest() && l.hasCatalogOf(*stamp)
	if isReusable && stamp.Tables == tables.Digest && stamp.RawDir == in.RawDir {
		return nil
	}

	workDir, cleanUp, err := l.workDir()
	if err != nil {
		return err
	}
	defer cleanUp()
	path := filepath.Join(workDir, CatalogName)
	in.SpillDir = filepath.Join(workDir, "spill")
	if isReusable && stamp.Tables == tables.OldDigest && tables.Old < len(tables.Files["pieces"]) {
		if err = l.copyFile(l.CatalogPath(), path); err == nil {
			stamp.Requests, err = catalog.Update(ctx, path, in, tables.Old)
		}
	} else {
		// DuckDB needs what ingest has let go, and pooled buffers outlive one collection.
		runtime.GC()
		debug.FreeOSMemory()
		stamp.Requests, err = catalog.Build(ctx, path, in)
	}
	if err != nil {
		return err
	}
	stamp.Schema, stamp.Prices, stamp.Tables, stamp.RawDir = schema.Digest(), l.pricesDigest(), tables.Digest, in.RawDir
	if stamp.Catalog, err = archive.HashFile(path); err != nil {
		return err
	}
	return l.install(path)
}

func (l *Lake) input(tables etl.Tables) catalog.Input {
	return catalog.Input{Files: tables.Files, RawDir: l.rawDir(), Segments: tables.Segments, Prices: l.Prices}
}

func (l *Lake) rawDir() string {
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

// workDir returns a private folder for DuckDB, which cannot write a database
// whose path has a question mark.
func (l *Lake) workDir() (dir string, cleanUp func(), err error) {
	if strings.Contains(l.rawDir(), "?") {
		dir, err = os.MkdirTemp("", "cclake-")
		return dir, func() { _ = os.RemoveAll(dir) }, err
	}
	dir = l.Archive.Scratch()
	return dir, func() {}, l.Archive.FS.MkdirAll(dir)
}

func (l *Lake) install(path string) error {
	if !strings.HasPrefix(path, l.Archive.Path()) {
		scratch := l.Archive.Scratch()
		if err := l.copyFile(path, scratch); err != nil {
			return err
		}
		path = scratch
	}
	return errors.Join(os.Chmod(path, catalogMode), l.Archive.Publish(path, l.CatalogPath()))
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
