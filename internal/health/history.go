package health

import (
	"context"
	"time"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/schema"
)

// History is what the catalog says of the archived work.
type History struct {
	FirstRequestAt   *time.Time `json:"first_request_at"`
	LastRequestAt    *time.Time `json:"last_request_at"`
	Sessions         int64      `json:"sessions"`
	Requests         int64      `json:"requests"`
	UnreadLines      int64      `json:"unread_lines"`
	UnknownLineTypes []string   `json:"unknown_line_types"`
	UnpricedModels   []string   `json:"unpriced_models"`
	ChangedPrices    []string   `json:"changed_prices"`
	Budgets          []Budget   `json:"budgets"`
	// Regression is the dearest step of the last week of work.
	Regression *Regression `json:"regression"`
}

// Regression is a row of fresh_regressions().
type Regression struct {
	Day        table.Day `json:"day"`
	Change     string    `json:"change"`
	Cause      string    `json:"cause"`
	MonthlyUSD float64   `json:"monthly_usd"`
}

// ReadHistory sums up a catalog, and fills in the budgets for the periods around now.
func ReadHistory(ctx context.Context, db *duck.DB, budgets []Budget, now time.Time) (History, error) {
	h := History{Budgets: []Budget{}}
	var first, last time.Time
	var lineTypes, models, changed []string
	if err := db.QueryRow(ctx, schema.File("reading/history.sql")).Scan(&first, &last, &h.Sessions, &h.Requests, &h.UnreadLines, &lineTypes, &models, &changed); err != nil {
		return h, err
	}
	h.FirstRequestAt, h.LastRequestAt = optional(first, now.Location()), optional(last, now.Location())
	h.UnknownLineTypes, h.UnpricedModels = append([]string{}, lineTypes...), append([]string{}, models...)
	h.ChangedPrices = append([]string{}, changed...)
	if zone := now.Location(); zone != time.Local {
		if err := db.Use(ctx, duck.Settings{Zone: zone}); err != nil {
			return h, err
		}
	}
	for _, b := range budgets {
		start, end := b.Period.around(now)
		sql := duck.SetVariable("first_day", start) + duck.SetVariable("next_day", end) + schema.File("reading/spending.sql")
		if err := db.QueryRow(ctx, sql).Scan(&b.SpentUSD, &b.UnpricedRequests); err != nil {
			return h, err
		}
		b.IsPassed = b.SpentUSD > b.LimitUSD
		h.Budgets = append(h.Budgets, b)
	}
	return h, nil
}

// readRegression returns nil if there is none.
func readRegression(ctx context.Context, db *duck.DB) (*Regression, error) {
	found, err := db.All[Regression](ctx, schema.File("reading/fresh_regression.sql"))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}
