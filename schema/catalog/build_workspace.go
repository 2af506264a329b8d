package catalog

import (
	"context"
	"strings"
)

// A workspace is the connections of one build. What its SQL creates as
// temporary lies in a schema in memory, where all of them see it.
type workspace struct {
	main *DB
	all  []*DB
}

var sharing = strings.NewReplacer(
	"temp table ", "table memory.work.", "temp view ", "view memory.work.", "temp macro ", "macro memory.work.")

func shared(sql string) string { return sharing.Replace(sql) }

// shareCores gives each core a statement of its own while there are few facts.
// Threads that share a short statement spend much of it waiting for each other,
// and these optimizers take longer than they save.
func shareCores(batches int) (connections int, settings string) {
	const few = 12
	if batches > few {
		return 1, ""
	}
	return threads(), "set threads = 1; set disabled_optimizers = " + Literal(slowOptimizers) + ";"
}

const slowOptimizers = "statistics_propagation,compressed_materialization,common_subplan,late_materialization,common_subexpressions"

// inWorkspace runs build with connections that read the facts of the input,
// of which the first old batches are in the catalog already.
func (db *DB) inWorkspace(ctx context.Context, in Input, old int, build func(workspace) error) error {
	connections, settings := shareCores(len(in.Files["pieces"]) - old)
	var database string
	if err := db.QueryRow(ctx, settings+"create schema memory.work; select current_database()").Scan(&database); err != nil {
		return err
	}
	var w workspace
	setup := "set search_path = '" + database + ".main,memory.work';" + factVariables(in.Files, old)
	for range connections {
		twin, disconnect, err := db.twin()
		if err != nil {
			return err
		}
		defer disconnect()
		if err := twin.Exec(ctx, setup); err != nil {
			return err
		}
		w.all = append(w.all, twin)
	}
	w.main = w.all[0]
	if err := w.main.Exec(ctx, shared(factMacros(old))); err != nil {
		return err
	}
	if err := build(w); err != nil {
		return err
	}
	return db.Exec(ctx, "drop schema memory.work cascade")
}
