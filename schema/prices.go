package schema

import (
	"encoding/csv"
	"strings"
)

// Prices are rows of the table prices as text, in the order of its columns.
// An empty cell is null.
type Prices [][]string

// PricesTable creates the table prices, without rows.
func PricesTable() Statement { return statements("prices.sql")[0] }

// BuiltinPrices returns the list prices that this release comes with.
func BuiltinPrices() Prices {
	rows, err := csv.NewReader(strings.NewReader(read("prices.csv"))).ReadAll()
	if err != nil {
		panic(err) // the file is embedded, and tested
	}
	for i := range rows {
		rows[i] = append(rows[i], "built-in")
	}
	return rows[1:]
}
