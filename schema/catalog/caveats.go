package catalog

import (
	"context"
	"sync"
)

// CostCaveats are the reasons why the selected requests cost more than is known.
type CostCaveats struct {
	UnpricedRequests int64
	UnpricedModels   []string
	// UnfinishedShare is the part of the cost whose output count is not final.
	UnfinishedShare float64
}

// StartCostCaveats checks the requests that the session's filters select. It
// does so on a connection of its own, beside the query that the caveats are
// for. The caller calls wait before it closes db.
func (db *DB) StartCostCaveats(ctx context.Context) (wait func() (CostCaveats, error)) {
	session, prices := db.session, db.prices
	wait = sync.OnceValues(func() (c CostCaveats, err error) {
		twin, disconnect, err := db.twin()
		if err != nil {
			return c, err
		}
		defer disconnect()
		if err = twin.Use(ctx, session); err == nil && prices != nil {
			err = twin.UsePrices(ctx, prices)
		}
		if err == nil {
			err = twin.QueryRow(ctx, "from cost_caveats()").Scan(&c.UnpricedRequests, &c.UnpricedModels, &c.UnfinishedShare)
		}
		return c, err
	})
	go func() { _, _ = wait() }()
	return wait
}

// CostCaveats is StartCostCaveats for a caller that has nothing to do meanwhile.
func (db *DB) CostCaveats(ctx context.Context) (CostCaveats, error) {
	return db.StartCostCaveats(ctx)()
}
