package lake

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
)

// draft is the next catalog, and the folder that it is made in.
type draft struct {
	*catalog.Draft
	path     string
	isUpdate bool  // it began as a copy of the present catalog
	requests int64 // once it is committed
	cleanUp  func()
}

func (l *Lake) newDraft(ctx context.Context, isUpdate bool) (*draft, error) {
	dir, cleanUp, err := l.workDir()
	if err != nil {
		return nil, err
	}
	d := &draft{path: filepath.Join(dir, CatalogName), isUpdate: isUpdate, cleanUp: cleanUp}
	if isUpdate {
		d.Draft, err = l.reopenCopy(ctx, d.path)
	} else {
		d.Draft, err = l.createCatalog(ctx, d.path)
	}
	if err != nil {
		cleanUp()
		return nil, err
	}
	return d, nil
}

func (l *Lake) reopenCopy(ctx context.Context, path string) (*catalog.Draft, error) {
	if err := l.copyFile(l.CatalogPath(), path); err != nil {
		return nil, err
	}
	// Syncing now, beside ingest, leaves little for the commit to wait for.
	if err := l.Archive.FS.SyncFile(path); err != nil {
		return nil, err
	}
	return catalog.Reopen(ctx, path)
}

func (d *draft) discard() {
	d.Discard()
	d.cleanUp()
}

// finishDraft fills and commits a draft. Not all of that can spill to disk, so
// for a history that outgrows the memory limit it starts over with a higher one.
func (l *Lake) finishDraft(ctx context.Context, start func() (*draft, error), fill func(*catalog.Draft) error) (*draft, error) {
	const mostMegabytes = 64 << 10
	for megabytes := l.DraftMegabytes; ; megabytes *= 4 {
		d, err := start()
		if err != nil {
			return nil, err
		}
		err = d.Limit(ctx, megabytes)
		if err == nil {
			err = fill(d.Draft)
		}
		if err == nil {
			d.requests, err = d.Commit(ctx)
		}
		if err == nil {
			return d, nil
		}
		d.discard()
		if !duck.IsOutOfMemory(err) || megabytes > mostMegabytes {
			return nil, err
		}
	}
}

// freeMemory returns extraction's memory to the system before DuckDB needs its own.
// It collects twice, since pooled buffers survive one collection.
func freeMemory() {
	runtime.GC()
	debug.FreeOSMemory()
}

// startDraft begins the draft that publish will most likely need, in the background.
func (c *change) startDraft(ctx context.Context) {
	early := sync.OnceValues(func() (*draft, error) { return c.lake.newDraft(ctx, c.isReusable()) })
	c.early = early
	go func() { _, _ = early() }()
}

// takeDraft returns the early draft if it is of the right kind, and else a new one.
func (c *change) takeDraft(ctx context.Context, isUpdate bool) (*draft, error) {
	if c.early != nil {
		if d, err := c.early(); err != nil || d.isUpdate == isUpdate {
			c.early = nil
			return d, err
		}
	}
	c.dropDraft()
	return c.lake.newDraft(ctx, isUpdate)
}

func (c *change) dropDraft() {
	if c.early != nil {
		if d, err := c.early(); err == nil {
			d.discard()
		}
		c.early = nil
	}
}

// workDir returns a private folder for DuckDB, which cannot write a database
// whose path has a question mark.
func (l *Lake) workDir() (dir string, cleanUp func(), err error) {
	if strings.Contains(l.RawDir(), "?") {
		dir, err = os.MkdirTemp("", "cclake-")
		return dir, func() { _ = os.RemoveAll(dir) }, err
	}
	dir = l.Archive.Scratch()
	return dir, func() {}, l.Archive.FS.MkdirAll(dir)
}
