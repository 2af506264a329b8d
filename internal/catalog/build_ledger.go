package catalog

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/ledger"
	"github.com/cclake/cclake/schema"
)

// layOutLedger fills the ledger's tables for the sessions that lack their rows.
func (w *workspace) layOutLedger(ctx context.Context) error {
	if err := w.runFiles(ctx, "ledger/basis.sql", "ledger/begin.sql"); err != nil {
		return err
	}
	var portions []int64
	var hasGitHistory bool
	if err := w.any().QueryRow(ctx, "select list(distinct portion), exists (from _git_instructions) from unlaid").Scan(&portions, &hasGitHistory); err != nil {
		return err
	}
	if len(portions) > len(w.connections) {
		// Go and DuckDB both hold rows now. So that this is not the peak of a
		// large build, Go keeps little garbage and DuckDB gives up a third.
		defer debug.SetGCPercent(debug.SetGCPercent(25))
		if err := w.any().Exec(ctx, "set memory_limit = parse_formatted_bytes(current_setting('memory_limit')) * 2 // 3 || ' bytes'"); err != nil {
			return err
		}
	}
	var next atomic.Int64
	group, groupCtx := errgroup.WithContext(ctx)
	for _, db := range w.connections {
		group.Go(func() error {
			var rows ledger.Rows
			for i := next.Add(1) - 1; i < int64(len(portions)); i = next.Add(1) - 1 {
				if err := db.Exec(groupCtx, duck.SetVariable("portion", portions[i])); err != nil {
					return err
				}
				threads, err := readThreads(groupCtx, db, hasGitHistory)
				if err != nil {
					return fmt.Errorf("schema/ledger: %w", err)
				}
				if err := storeLayout(db, threads, &rows); err != nil {
					return fmt.Errorf("store the ledger: %w", err)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return w.runFiles(ctx, "ledger/end.sql")
}

// runFiles finishes each file before it begins the next.
func (w *workspace) runFiles(ctx context.Context, names ...string) error {
	for _, name := range names {
		if err := runSteps(ctx, w.connections, w.steps(Statements(name))); err != nil {
			return err
		}
	}
	return nil
}

// readThreads reads those of the connection's portion.
func readThreads(ctx context.Context, db *duck.DB, hasGitHistory bool) (threads []*ledger.Thread, err error) {
	byKey := map[int64]*ledger.Thread{}
	addThread := func(t *ledger.Thread) { threads, byKey[t.ThreadKey] = append(threads, t), t }
	// A row of a thread that is not stored is one of a session without a date.
	thread := func(key int64) *ledger.Thread {
		if t := byKey[key]; t != nil {
			return t
		}
		return &ledger.Thread{}
	}
	addRequest := func(r *ledger.Request) { t := thread(r.ThreadKey); t.Requests = append(t.Requests, r) }
	addCall := func(c *ledger.Call) { t := thread(c.ThreadKey); t.Calls = append(t.Calls, c) }
	addEvent := func(e *ledger.Event) { t := thread(e.ThreadKey); t.Events = append(t.Events, e) }

	err = cmp.Or(
		readEach(ctx, db, "ledger/threads.sql", addThread), readEach(ctx, db, "ledger/requests.sql", addRequest),
		readEach(ctx, db, "ledger/calls.sql", addCall), readEach(ctx, db, "ledger/events.sql", addEvent))
	if err == nil && hasGitHistory {
		err = readEach(ctx, db, "ledger/inferred.sql", addEvent)
	}
	return threads, err
}

func readEach[T any](ctx context.Context, db *duck.DB, file string, add func(*T)) error {
	return db.Batches(ctx, schema.File(file), func(rows []T) {
		for i := range rows {
			add(&rows[i])
		}
	})
}

func storeLayout(db *duck.DB, threads []*ledger.Thread, rows *ledger.Rows) error {
	ledger.LayOut(threads, rows)
	defer rows.Reset()
	return cmp.Or(db.Append("_entries", rows.Entries), db.Append("_layers", rows.Layers), db.Append("_cuts", rows.Cuts), db.Append("new_causes", rows.Causes))
}
