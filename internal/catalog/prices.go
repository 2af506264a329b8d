package catalog

import (
	"context"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/prices"
	"github.com/cclake/cclake/schema"
)

const pricingTables = "pricing/1_tables.sql"

func setPriceList(list prices.Rows) string {
	return duck.SetVariable("price_list", list)
}

// learnPrices brings the learned prices up to date with the stored sessions, and then runs the further files.
func learnPrices(ctx context.Context, db *duck.DB, isTemp bool, further ...string) error {
	var mustLearn bool
	if err := db.QueryRow(ctx, schema.File("must_learn.sql")).Scan(&mustLearn); err != nil || !mustLearn {
		return err
	}
	return runPricing(ctx, db, isTemp, append([]string{"learn/*.sql", "pricing/3_rates.sql"}, further...)...)
}

// UsePrices prices all history by other rows than the stored ones, on this
// connection only: temporary tables and views shadow stored ones, even inside views.
func UsePrices(ctx context.Context, db *duck.DB, list prices.Rows) error {
	if err := db.Exec(ctx, setPriceList(list)); err != nil {
		return err
	}
	if err := runPricing(ctx, db, true, "pricing/*.sql"); err != nil {
		return err
	}
	if err := learnPrices(ctx, db, true); err != nil {
		return err
	}
	return db.Exec(ctx, schema.File("reading/other_prices.sql"))
}

func runPricing(ctx context.Context, db *duck.DB, isTemp bool, patterns ...string) error {
	for _, s := range Statements(patterns...) {
		s.IsTemp = s.IsTemp || isTemp && s.Kind != ""
		if err := s.run(ctx, db); err != nil {
			return err
		}
	}
	return nil
}
