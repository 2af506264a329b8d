package catalog

import (
	"context"
	"strings"

	"github.com/cclake/cclake/schema"
)

// pricesScript creates the tables prices and _rates.
func pricesScript(prices schema.Prices, temp string) string {
	rows := make([]string, len(prices))
	for i, row := range prices {
		cells := make([]string, len(row))
		for j, cell := range row {
			if cells[j] = Literal(cell); cell == "" {
				cells[j] = "null"
			}
		}
		rows[i] = "(" + strings.Join(cells, ", ") + ")"
	}
	create := "create or replace " + temp
	script := strings.Replace(schema.PricesTable().SQL, "create", create, 1) + "; insert into prices values " + strings.Join(rows, ", ") + ";"
	if prices.HasOwn() {
		script += create + " table prices as " + schema.PricesInForce() + ";"
	}
	return script + create + " table _rates as " + schema.Rates() + ";"
}

// UsePrices prices all history by other rows than the stored ones, on this
// connection only: temporary tables shadow stored ones, even inside views.
func (db *DB) UsePrices(ctx context.Context, prices schema.Prices) error {
	db.prices = prices
	return db.Exec(ctx, pricesScript(prices, "temp"))
}
