package lake

import (
	"context"
	"encoding/json/v2"
	"time"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/statusline/store"
	"github.com/cclake/cclake/schema"
)

// readFigures takes the status line's figures from a catalog. A draft is open
// anyway, which makes this one statement and no more.
func (c *change) readFigures(ctx context.Context, db *duck.DB) error {
	models := []string{}
	for _, state := range c.lake.StatusLines.Recent(time.Now()) {
		models = append(models, state.Model)
	}
	var figures string
	if err := db.QueryRow(ctx, duck.SetVariable("client_models", models)+schema.File("reading/status_line.sql")).Scan(&figures); err != nil {
		return err
	}
	c.summary.Figures, c.hasFigures = store.Figures{}, true
	return json.Unmarshal([]byte(figures), &c.summary.Figures)
}

// saveSummary syncs the status line's summary with the catalog and the outcome.
func (c *change) saveSummary(ctx context.Context, outcome Outcome) error {
	if !c.hasFigures {
		if err := inCatalog(c.lake.CatalogPath(), func(db *duck.DB) error { return c.readFigures(ctx, db) }); err != nil {
			return err
		}
	}
	c.checkRegression(ctx)
	s := &c.summary
	s.SnapshotAt, s.SkippedSegments, s.MirroredAt = c.stamp.SnapshotAt, len(outcome.SkippedSegments), time.Time{}
	if outcome.Mirror != nil {
		s.MirroredAt = outcome.Mirror.SyncedAt
	}
	return s.Write(c.lake.Archive)
}

// checkRegression costs several reports' time, and so waits for a new day of requests or some
// hours. On a long history it also waits until a status line is in use.
func (c *change) checkRegression(ctx context.Context) {
	const (
		interval       = 6 * time.Hour
		fewestSessions = 4 // a step needs several on either side
		longHistory    = 20_000
	)
	now, last := time.Now(), c.summary.Regression
	isDue := last.LastDay != c.summary.LastDay || now.Sub(last.CheckedAt) > interval
	isWanted := c.stamp.Requests < longHistory || len(c.lake.StatusLines.Recent(now)) > 0
	isPossible := len(c.summary.Sessions) >= fewestSessions && store.IsFresh(c.summary.LastDay, now)
	if !isDue || !isWanted || !isPossible {
		return
	}
	// A hint is not worth a failed snapshot: `cclake changes` shows the error.
	_ = inCatalog(c.lake.CatalogPath(), func(db *duck.DB) error {
		found, err := db.All[store.Regression](ctx, schema.File("reading/fresh_regression.sql"))
		if err != nil {
			return err
		}
		c.summary.Regression = store.Regression{CheckedAt: now, LastDay: c.summary.LastDay}
		if len(found) > 0 {
			c.summary.Regression.Change = found[0].Change
		}
		return nil
	})
}
