// Package parallel spreads work over the machine's cores.
package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// mostCores keeps a command within 1 GB, since a call can hold a segment's facts.
const mostCores = 6

// Each calls do for 0 to n-1 on several cores, until one call fails.
func Each(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(min(runtime.GOMAXPROCS(0), mostCores))
	for i := range n {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(ctx, i)
		})
	}
	return workers.Wait()
}
