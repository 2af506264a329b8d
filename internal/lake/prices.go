package lake

import (
	"context"
	"fmt"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/prices"
	"github.com/cclake/cclake/schema"
)

// UsePrices puts a user's price list in force: a change stores it, and Open
// applies it at once. A faulty one is left out, and noted in PricesProblem.
func (l *Lake) UsePrices(path string) {
	l.prices, l.PricesProblem = prices.Open(path)
	// The list that the catalog was built with is sound, and parsing takes as long as a report.
	if l.PricesProblem == nil && l.prices.Path != "" && l.Stamp().Prices != l.pricesDigest() {
		_, l.PricesProblem = l.prices.Rows()
	}
	if l.PricesProblem != nil {
		l.prices = prices.File{}
	}
}

func (l *Lake) pricesDigest() archive.Hash {
	return archive.HashOf(fmt.Appendf(nil, "%d %q %q", schema.Digest(), l.prices.Path, l.prices.Text))
}

// createCatalog starts a draft at path, with the prices in force.
func (l *Lake) createCatalog(ctx context.Context, path string) (*catalog.Draft, error) {
	list, err := l.prices.Rows()
	if err != nil {
		return nil, err
	}
	return catalog.Create(ctx, path, list)
}
