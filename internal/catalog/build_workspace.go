package catalog

import (
	"context"

	"github.com/cclake/cclake/internal/duck"
)

// A workspace is the connections of one build, one for each core. What its SQL
// creates as temporary lies in a schema in memory, where all of them see it.
type workspace struct {
	connections []*duck.DB
}

// steps makes statements create in the workspace what they would create as temporary.
func (w *workspace) steps(statements []Statement) []*step {
	steps := stepsOf(statements)
	for _, s := range steps {
		if s.IsTemp {
			s.IsTemp, s.Name = false, "memory.work."+s.Name
		}
	}
	return steps
}

// inWorkspace runs build with connections that read the facts of the input,
// of which the first old batches are in the catalog already.
func inWorkspace(ctx context.Context, db *duck.DB, in Input, old int, build func(*workspace) error) error {
	var database string
	if err := db.QueryRow(ctx, "create schema memory.work; select current_database()").Scan(&database); err != nil {
		return err
	}
	w := &workspace{}
	for range duck.Threads() {
		twin, disconnect, err := db.Twin()
		if err != nil {
			return err
		}
		defer disconnect()
		w.connections = append(w.connections, twin)
	}
	settings := "set search_path = '" + database + ".main,memory.work';" + duck.SetVariable("old_batches", old) +
		in.setFiles("all_files", func(int) bool { return true }) +
		in.setFiles("new_files", func(batch int) bool { return batch >= old })
	if err := w.setUp(ctx, settings); err != nil {
		return err
	}
	if err := runSteps(ctx, w.connections[:1], w.steps(Statements("build/facts.sql"))); err != nil {
		return err
	}
	if err := build(w); err != nil {
		return err
	}
	return db.Exec(ctx, "drop schema memory.work cascade")
}

// any returns a connection for a statement that runs alone.
func (w *workspace) any() *duck.DB { return w.connections[0] }

// setUp runs SQL whose effect is on one connection only on each of them.
func (w *workspace) setUp(ctx context.Context, sql string) error {
	for _, db := range w.connections {
		if err := db.Exec(ctx, sql); err != nil {
			return err
		}
	}
	return nil
}

// fewBatches hold up to 1.5 GB of transcripts.
const fewBatches = 12

// run gives each core a step of its own if the facts are few, since threads that
// share a short statement spend much of it waiting for each other. Otherwise the
// steps take turns, each with all cores and all of the memory.
func (w *workspace) run(ctx context.Context, statements []Statement, areFactsFew bool) error {
	steps := w.steps(statements)
	if !areFactsFew {
		return runSteps(ctx, w.connections[:1], steps)
	}
	if err := w.any().Exec(ctx, "set threads = 1"); err != nil {
		return err
	}
	return runSteps(ctx, w.connections, steps)
}
