package lake

import (
	"context"
	"maps"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/schema/catalog"
)

// Erasure is what forgetting a choice would erase.
type Erasure struct {
	redact.Tombstone
	// Origins are sessions that the forgotten ones were forked from. They keep
	// their text, the part that was copied included.
	Origins []string
	Files   []restore.File
}

// PlanErasure changes nothing.
func (l *Lake) PlanErasure(ctx context.Context, index *archive.Index, choice Choice) (Erasure, error) {
	if err := etl.RefuseNewerFormat(l.Archive); err != nil {
		return Erasure{}, err
	}
	c, err := l.resolve(ctx, index, choice)
	if err != nil {
		return Erasure{}, err
	}
	maps.DeleteFunc(c.folders, func(_ string, isExclusive bool) bool { return !isExclusive })
	plan := Erasure{Files: c.files(index), Tombstone: redact.Tombstone{
		Sessions: slices.Sorted(maps.Keys(c.sessions)), Projects: c.projects, Folders: slices.Sorted(maps.Keys(c.folders)),
	}}

	db, err := l.Open(ctx)
	if err != nil {
		return plan, err
	}
	defer db.Close()
	if plan.Forks, err = relatives(ctx, db, plan.Sessions, "forked_from_session_id", "session_id"); err != nil {
		return plan, err
	}
	plan.Origins, err = relatives(ctx, db, plan.Sessions, "session_id", "forked_from_session_id")
	return plan, err
}

// relatives follows forks from some sessions, from one column to the other.
func relatives(ctx context.Context, db *catalog.DB, sessions []string, from, to string) (ids []string, err error) {
	err = db.QueryRow(ctx, `
		with recursive start(id) as (select unnest(`+catalog.Literal(sessions)+`)),
		reached(id) as (from start union select `+to+` from _sessions join reached on id = `+from+`)
		select list(id order by id) from reached anti join start using (id) where id is not null`).Scan(&ids)
	return ids, err
}

// Forget carries out a plan.
func (l *Lake) Forget(ctx context.Context, machine string, plan Erasure) (Outcome, error) {
	return l.Change(ctx, func(w *etl.Writer) error { return w.Forget(ctx, machine, plan.Tombstone, plan.Origins) })
}
