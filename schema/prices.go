package schema

import (
	"encoding/csv"
	"slices"
	"strings"
)

// Prices are rows of the table prices as text, in the order of its columns.
// An empty cell is null.
type Prices [][]string

// PricesTable creates the table prices, without rows.
func PricesTable() Statement { return statements("prices.sql")[0] }

// PricesInForce selects from the table prices what is left once a user's rows
// have replaced built-in ones.
func PricesInForce() string { return read("own_prices.sql") }

// HasOwn reports whether any row is a user's.
func (p Prices) HasOwn() bool {
	return slices.ContainsFunc(p, func(row []string) bool { return row[len(row)-1] != builtIn })
}

const builtIn = "built-in"

// BuiltinPrices returns the list prices that this release comes with.
func BuiltinPrices() Prices {
	rows, err := csv.NewReader(strings.NewReader(read("prices.csv"))).ReadAll()
	if err != nil {
		panic(err) // the file is embedded, and tested
	}
	for i := range rows {
		rows[i] = append(rows[i], builtIn)
	}
	return rows[1:]
}
