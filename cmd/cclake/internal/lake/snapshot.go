package lake

import (
	"context"
	"time"

	"github.com/cclake/cclake/etl"
)

// Snapshot archives what is new in the sources. Each of more then runs as part
// of the same change.
func (l *Lake) Snapshot(ctx context.Context, options etl.Options, more ...func(*etl.Writer) error) (summary etl.Summary, outcome Outcome, err error) {
	unlock, err := l.Archive.Lock(ctx, l.Waiting)
	if err != nil {
		return summary, outcome, err
	}
	defer unlock()
	return l.snapshotLocked(ctx, options, more...)
}

func (l *Lake) snapshotLocked(ctx context.Context, options etl.Options, more ...func(*etl.Writer) error) (summary etl.Summary, outcome Outcome, err error) {
	outcome, err = l.changeLocked(ctx, func(c *change) (err error) {
		c.stamp.SnapshotAt, c.stamp.Excludes = time.Now(), options.Excludes
		options.FoundChanges = func() { c.startDraft(ctx) }
		summary, err = c.writer.Snapshot(ctx, options)
		for i := 0; i < len(more) && err == nil; i++ {
			err = more[i](c.writer)
		}
		return err
	})
	return summary, outcome, err
}
