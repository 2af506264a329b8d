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
	// Described has a line for each session: its id, and its day and title if it has them.
	Described []string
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
	if err := db.QueryRow(ctx, `
		select list(concat_ws('  ', session_id, started_at::date, title) order by started_at desc)
		from (select unnest(`+catalog.Literal(plan.Sessions)+`) as session_id) left join sessions using (session_id)`).Scan(&plan.Described); err != nil {
		return plan, err
	}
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
	return l.change(ctx, func(w *etl.Writer) error { return w.Forget(ctx, machine, plan.Tombstone, plan.Origins) })
}

// forgetKin erases what the catalog shows to belong with something forgotten,
// and reports whether there was any.
func (c *change) forgetKin(ctx context.Context) (bool, error) {
	sessions, projects := c.writer.Forgotten()
	if len(sessions)+len(projects) == 0 {
		return false, nil
	}
	var kin etl.Kin
	err := inCatalog(c.lake.CatalogPath(), func(db *catalog.DB) (err error) {
		if err := db.QueryRow(ctx, `
			with forgotten as (
				select session_id from _sessions
				where list_contains(`+catalog.Literal(sessions)+`, session_id) or list_contains(`+catalog.Literal(projects)+`, project)
			)
			select list(session_id), list(session_id) filter (session_id in (select forked_from_session_id from _sessions anti join forgotten using (session_id)))
			from forgotten`).Scan(&kin.Sessions, &kin.Forked); err != nil {
			return err
		}
		if kin.Forks, err = relatives(ctx, db, kin.Sessions, "forked_from_session_id", "session_id"); err != nil {
			return err
		}
		kin.Origins, err = relatives(ctx, db, kin.Sessions, "session_id", "forked_from_session_id")
		return err
	})
	if err != nil {
		return false, err
	}
	return c.writer.ForgetKin(ctx, kin)
}
