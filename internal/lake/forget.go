package lake

import (
	"context"
	"fmt"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// Forget is what a forget has done.
type Forget struct {
	Outcome
	Plan Erasure
	// IsOnRecord says that the tombstone is committed. Even after an error, the
	// next snapshot then finishes the job.
	IsOnRecord bool
	// Unerased has an error for each file or mirror that may still hold the text.
	Unerased []error
}

// Forget carries out a plan.
func (l *Lake) Forget(ctx context.Context, plan Erasure) (f Forget, err error) {
	f.Plan = plan
	f.Outcome, err = l.change(ctx, etl.Open, func(c *change) (err error) {
		c.isReusable = func() bool { return false } // it may quote the text
		f.IsOnRecord, err = c.writer.Forget(ctx, plan.request.MachineName(), plan.Tombstone, plan.Origins)
		if err != nil || len(plan.Sessions) == 0 || len(c.writer.Decisions().Sources) == 0 {
			return err
		}
		// The user may now delete the transcripts. Only their lines' ids, which a
		// snapshot keeps, can still tell the copies in a fork.
		unattended := plan.request
		unattended.IsUnattended, unattended.Sources = true, nil
		return c.snapshot(ctx, unattended, &Snapshot{})
	})
	if err != nil {
		return f, err
	}
	f.Unerased = etl.Unerasable(l.Archive, f.Strays)
	if f.Mirror != nil && !f.Mirror.IsPresent {
		f.Unerased = append(f.Unerased, fmt.Errorf("the mirror in %s is away and still holds the text: run cclake snapshot when it is back", f.Mirror.Dir))
	}
	return f, nil
}

// forgetCopies erases the copies of forgotten lines in the forks that only the
// catalog shows, and then publishes it again.
func (c *change) forgetCopies(ctx context.Context) error {
	forgotten := c.writer.Forgotten()
	if len(forgotten) == 0 {
		return nil
	}
	var forks []session
	err := inCatalog(c.lake.CatalogPath(), func(db *duck.DB) (err error) {
		forks, err = db.All[session](ctx, schema.File("reading/forks.sql"))
		return err
	})
	if err != nil {
		return err
	}
	hasErased, err := c.writer.ForgetCopies(ctx, forksOf(forks, forgotten))
	if err != nil || !hasErased {
		return err
	}
	return c.finish(ctx)
}
