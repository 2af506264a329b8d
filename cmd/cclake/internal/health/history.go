package health

import (
	"context"
	"time"

	"github.com/cclake/cclake/schema/catalog"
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
	Budgets          []Budget   `json:"budgets"`
}

const historySQL = `
select
    min(requested_at), max(requested_at), count(distinct session_key), count(*),
    (select count(*) from unread_lines),
    (select list(line_type order by line_type) from unknown_line_types),
    list_sort(list(distinct model) filter (cost_usd is null))
from requests`

// Rounding keeps the error of a sum from passing a budget that is just met.
const spendingSQL = `
select round(sum(cost_usd), 9), count(*) - count(cost_usd)
from requests
where requested_at >= start_of_day($1) and requested_at < start_of_day($2)`

// ReadHistory sums up a catalog, and fills in the budgets for the periods around now.
func ReadHistory(ctx context.Context, db *catalog.DB, budgets []Budget, now time.Time) (History, error) {
	h := History{Budgets: []Budget{}}
	var first, last time.Time
	var lineTypes, models []string
	if err := db.QueryRow(ctx, historySQL).Scan(&first, &last, &h.Sessions, &h.Requests, &h.UnreadLines, &lineTypes, &models); err != nil {
		return h, err
	}
	h.FirstRequestAt, h.LastRequestAt = optional(first, now.Location()), optional(last, now.Location())
	h.UnknownLineTypes, h.UnpricedModels = append([]string{}, lineTypes...), append([]string{}, models...)
	if zone := now.Location(); zone != time.Local {
		if err := db.Use(ctx, catalog.Session{Zone: zone}); err != nil {
			return h, err
		}
	}
	for _, b := range budgets {
		start, end := b.Period.around(now)
		if err := db.QueryRow(ctx, spendingSQL, start.String(), end.String()).Scan(&b.SpentUSD, &b.UnpricedRequests); err != nil {
			return h, err
		}
		b.IsPassed = b.SpentUSD > b.LimitUSD
		h.Budgets = append(h.Budgets, b)
	}
	return h, nil
}
