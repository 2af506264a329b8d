package lake

import (
	"context"

	"github.com/cclake/cclake/etl"
)

// Repair sets damaged segments aside, archives again what the sources still
// hold, and builds all that is derived afresh.
func (l *Lake) Repair(ctx context.Context, options etl.Options) (repaired []etl.Repaired, summary etl.Summary, err error) {
	unlock, err := l.Archive.Lock(ctx, l.Waiting)
	if err != nil {
		return nil, summary, err
	}
	defer unlock()
	if repaired, err = etl.SetDamageAside(ctx, l.Archive); err != nil {
		return nil, summary, err
	}
	summary, _, err = l.snapshotLocked(ctx, options, func(w *etl.Writer) error { return w.AcceptLosses(ctx) })
	return repaired, summary, err
}
