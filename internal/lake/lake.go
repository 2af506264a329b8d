// Package lake joins the snapshot pipeline and the catalog: every change to an
// archive goes through it, and ends with a catalog that is in sync with raw/.
package lake

import (
	"context"
	"fmt"
	"sync"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/prices"
	"github.com/cclake/cclake/internal/statusline/store"
	"github.com/cclake/cclake/schema"
)

// CatalogName is the catalog's file in the archive.
const CatalogName = archive.CatalogName

// Lake is an archive with its catalog.
type Lake struct {
	Archive *archive.Archive
	// PricesProblem is why UsePrices left the built-in prices in force.
	PricesProblem error
	// DraftMegabytes is the memory that building the catalog first tries to do with.
	DraftMegabytes int
	// Waiting, if set, is called when a change has to queue behind another.
	Waiting func()
	// StatusLines, if set, is where a change learns what the status line needs.
	StatusLines store.States

	prices prices.File
}

// At returns the lake in dir, which need not exist yet, with the built-in prices.
func At(dir string) *Lake {
	return &Lake{Archive: archive.At(dir), DraftMegabytes: catalog.DraftMegabytes()}
}

// CatalogPath returns the file that the duckdb shell opens.
func (l *Lake) CatalogPath() string { return l.Archive.Path(CatalogName) }

// Outcome is what a change leaves to say about the archive itself.
type Outcome struct {
	// Adopted are the decisions that the archive has found and made its own, if it has.
	Adopted *etl.Decisions
	Mended  []etl.Mended
	// SkippedSegments are damaged, lost or of a newer format, and in no total.
	SkippedSegments []error
	// Strays are files in raw/ that are no segments, such as conflict copies.
	Strays []string
	// Mirror is nil if there is none. MirrorProblem says why one that is present is behind.
	Mirror        *etl.Mirror
	MirrorProblem error
	// AddedRequests is by how many the requests in the catalog have grown.
	AddedRequests int64
}

// change is one run as the archive's writer.
type change struct {
	lake   *Lake
	writer *etl.Writer
	stamp  Stamp
	// summary is the status line's. Until it hasFigures, they are still to be read.
	summary    store.Summary
	hasFigures bool
	// isReusable says whether the present catalog is sound and of this release.
	isReusable func() bool
	early      func() (*draft, error) // nil unless a draft is started and not taken
}

// An opener is etl.Open or etl.OpenChecked.
type opener func(context.Context, *archive.Archive) (*etl.Writer, error)

// change runs do as the archive's only writer, and then publishes the catalog.
func (l *Lake) change(ctx context.Context, open opener, do func(*change) error) (outcome Outcome, err error) {
	unlock, err := l.Archive.Lock(ctx, l.Waiting)
	if err != nil {
		return outcome, err
	}
	defer unlock()
	writer, err := open(ctx, l.Archive)
	if err != nil {
		return outcome, err
	}
	if writer.HasAdopted {
		outcome.Adopted = new(writer.Decisions())
	}
	before := l.Stamp()
	c := &change{lake: l, writer: writer, stamp: before, isReusable: sync.OnceValue(func() bool {
		return before.Schema == schema.Digest() && before.Prices == l.pricesDigest() && l.hasCatalogOf(before)
	})}
	defer c.dropDraft()
	c.summary, c.hasFigures = store.ReadSummary(l.Archive)
	if err := do(c); err != nil {
		return outcome, err
	}
	if err := c.finish(ctx); err != nil {
		return outcome, err
	}
	// The stamp comes last, so a crash before here has all of this done again.
	if c.stamp.Catalog != before.Catalog {
		if err := c.forgetCopies(ctx); err != nil {
			return outcome, err
		}
	}
	// Replaced segments go only now that no published catalog reads them.
	outcome.MirrorProblem, err = writer.Close(ctx)
	if err != nil {
		return outcome, err
	}
	outcome.Mended, outcome.SkippedSegments, outcome.Strays, outcome.Mirror = writer.Mended, writer.Problems(), writer.Strays, writer.Mirror()
	outcome.AddedRequests = c.stamp.Requests - before.Requests
	c.stamp.SkippedSegments = len(outcome.SkippedSegments)
	if err := c.saveSummary(ctx, outcome); err != nil {
		return outcome, err
	}
	return outcome, l.saveStamp(c.stamp)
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
