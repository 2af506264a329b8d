// Package lake joins the snapshot pipeline and the catalog: every change to an
// archive goes through it, and ends with a catalog that is level with raw/.
package lake

import (
	"context"
	"errors"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/schema"
)

// CatalogName is the catalog's file in the archive.
const CatalogName = "cclake.duckdb"

// Lake is an archive with its catalog.
type Lake struct {
	Archive *archive.Archive
	// Prices are those in force: stored by a change, and applied at once by Open.
	Prices schema.Prices
	// Waiting, if set, is called when a change has to queue behind another.
	Waiting func()
}

// At returns the lake in dir, which need not exist yet, with the built-in prices.
func At(dir string) *Lake { return &Lake{Archive: archive.At(dir), Prices: schema.BuiltinPrices()} }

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

// Change runs change as the archive's only writer, and then publishes the catalog.
func (l *Lake) Change(ctx context.Context, change func(*etl.Writer) error) (Outcome, error) {
	unlock, err := l.Archive.Lock(ctx, l.Waiting)
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	return l.changeLocked(ctx, func(w *etl.Writer, _ *Stamp) error { return change(w) })
}

func (l *Lake) changeLocked(ctx context.Context, change func(*etl.Writer, *Stamp) error) (Outcome, error) {
	writer, err := etl.Open(ctx, l.Archive)
	if err != nil {
		return Outcome{}, err
	}
	stamp := l.Stamp()
	requestsBefore := stamp.Requests
	if err := change(writer, &stamp); err != nil {
		return Outcome{}, err
	}
	tables, err := writer.Finish()
	if err != nil {
		return Outcome{}, err
	}
	if err := l.publish(ctx, tables, &stamp); err != nil {
		return Outcome{}, errors.Join(errors.New("raw/ is complete, but the catalog could not be built"), err)
	}
	stamp.SkippedSegments = len(writer.Skipped)
	return Outcome{writer.Skipped, writer.Strays, stamp.Requests - requestsBefore}, l.saveStamp(stamp)
}
