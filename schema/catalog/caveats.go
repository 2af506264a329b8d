package catalog

import "context"

// CostCaveats are the reasons why the selected requests cost more than is known.
type CostCaveats struct {
	UnpricedRequests int64
	UnpricedModels   []string
	// UnfinishedShare is the part of the cost whose output count is not final.
	UnfinishedShare float64
}

// CostCaveats checks the requests that the session's filters select.
func (db *DB) CostCaveats(ctx context.Context) (c CostCaveats, err error) {
	err = db.QueryRow(ctx, "from cost_caveats()").Scan(&c.UnpricedRequests, &c.UnpricedModels, &c.UnfinishedShare)
	return c, err
}
