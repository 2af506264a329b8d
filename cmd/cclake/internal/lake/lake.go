// Package lake joins the snapshot pipeline and the catalog: every change to an
// archive goes through it, and ends with a catalog that is level with raw/.
package lake

import (
	"context"
	"fmt"
	"sync"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/schema"
	"github.com/cclake/cclake/schema/catalog"
)

// CatalogName is the catalog's file in the archive.
const CatalogName = "cclake.duckdb"

// Lake is an archive with its catalog.
type Lake struct {
	Archive *archive.Archive
	// Prices are those in force: stored by a change, and applied at once by Open.
	Prices schema.Prices
	// DraftMegabytes is the memory that building the catalog first tries to do with.
	DraftMegabytes int
	// Waiting, if set, is called when a change has to queue behind another.
	Waiting func()
}

// At returns the lake in dir, which need not exist yet, with the built-in prices.
func At(dir string) *Lake {
	return &Lake{Archive: archive.At(dir), Prices: schema.BuiltinPrices(), DraftMegabytes: catalog.DraftMegabytes()}
}

// CatalogPath returns the file that the duckdb shell opens.
func (l *Lake) CatalogPath() string { return l.Archive.Path(CatalogName) }

// Outcome is what a change leaves to say about the archive itself.
type Outcome struct {
	// SkippedSegments are damaged or of a newer format, and in no total.
	SkippedSegments []error
	// Strays are files in raw/ that are no segments, such as conflict copies.
	Strays []string
	// AddedRequests is by how many the requests in the catalog have grown.
	AddedRequests int64
}

// change runs do as the archive's only writer, and then publishes the catalog.
func (l *Lake) change(ctx context.Context, do func(*etl.Writer) error) (Outcome, error) {
	unlock, err := l.Archive.Lock(ctx, l.Waiting)
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	return l.changeLocked(ctx, func(c *change) error { return do(c.writer) })
}

// change is one run as the archive's writer.
type change struct {
	lake   *Lake
	writer *etl.Writer
	stamp  Stamp
	// isReusable says whether the present catalog is sound and of this release.
	isReusable func() bool
	early      func() (*draft, error) // nil unless a draft is started and not taken
}

func (l *Lake) changeLocked(ctx context.Context, do func(*change) error) (Outcome, error) {
	writer, err := etl.Open(ctx, l.Archive)
	if err != nil {
		return Outcome{}, err
	}
	before := l.Stamp()
	c := &change{lake: l, writer: writer, stamp: before, isReusable: sync.OnceValue(func() bool {
		return before.Schema == schema.Digest() && before.Prices == l.pricesDigest() && l.hasCatalogOf(before)
	})}
	defer c.dropDraft()
	if err := do(c); err != nil {
		return Outcome{}, err
	}
	if err := c.finish(ctx); err != nil {
		return Outcome{}, err
	}
	// The stamp comes last, so a crash before here has all of this done again.
	if c.stamp.Catalog != before.Catalog {
		if hasErased, err := c.forgetKin(ctx); err != nil {
			return Outcome{}, err
		} else if hasErased {
			if err := c.finish(ctx); err != nil {
				return Outcome{}, err
			}
		}
	}
	skipped := writer.Skipped()
	c.stamp.SkippedSegments = len(skipped)
	return Outcome{skipped, writer.Strays, c.stamp.Requests - before.Requests}, l.saveStamp(c.stamp)
}

func (c *change) finish(ctx context.Context) error {
	tables, err := c.writer.Finish()
	if err != nil {
		return err
	}
	if err := c.publish(ctx, tables); err != nil {
		return fmt.Errorf("raw/ is complete, but the catalog could not be built: %w", err)
	}
	return nil
}
