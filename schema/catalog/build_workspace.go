package catalog

import (
	"context"
	"regexp"
)

// A workspace is the connections of one build, one for each core. What its SQL
// creates as temporary lies in a schema in memory, where all of them see it.
type workspace struct {
	connections []*DB
}

// Only the start of a statement counts, since a path in it can hold any words.
var temporary = regexp.MustCompile(`^(create(?: or replace)?) temp (table|view|macro) `)

// shared makes a statement create in the workspace what it would create as temporary.
func shared(statement string) string {
	return temporary.ReplaceAllString(statement, "$1 $2 memory.work.")
}

// inWorkspace runs build with connections that read the facts of the input,
// of which the first old batches are in the catalog already.
func (db *DB) inWorkspace(ctx context.Context, in Input, old int, build func(*workspace) error) error {
	var database string
	if err := db.QueryRow(ctx, "create schema memory.work; select current_database()").Scan(&database); err != nil {
		return err
	}
	w := &workspace{}
	for range threads() {
		twin, disconnect, err := db.twin()
		if err != nil {
			return err
		}
		defer disconnect()
		w.connections = append(w.connections, twin)
	}
	if err := w.setUp(ctx, "set search_path = '"+database+".main,memory.work';"+factVariables(in.Files, old)); err != nil {
		return err
	}
	if err := w.any().Exec(ctx, factMacros(old)); err != nil {
		return err
	}
	if err := build(w); err != nil {
		return err
	}
	return db.Exec(ctx, "drop schema memory.work cascade")
}

// any returns a connection for a statement that runs alone.
func (w *workspace) any() *DB { return w.connections[0] }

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
func (w *workspace) run(ctx context.Context, steps []*step, areFactsFew bool) error {
	if !areFactsFew {
		return runSteps(ctx, w.connections[:1], steps)
	}
	if err := w.any().Exec(ctx, "set threads = 1"); err != nil {
		return err
	}
	return runSteps(ctx, w.connections, steps)
}
