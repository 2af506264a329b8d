package catalog

import (
	"context"
	"slices"

	"github.com/cclake/cclake/schema"
)

// The tables whose rows an update replaces, session by session, and those that it adds to.
const (
	sessionTables  = "tables.sql"
	appendedTables = "appended_tables.sql"
)

// planQuickly turns off what takes longer to plan than it saves on a night's rows.
// Each join then builds on its right side, as written.
const planQuickly = "set disabled_optimizers = 'statistics_propagation,compressed_materialization,common_subplan,late_materialization," +
	"common_subexpressions,filter_pullup,reorder_filter,join_order,build_side_probe_side';"

// fewRequests are about those of fewBatches. One long session can have more.
const fewRequests = 100_000

// Update brings up to date a reopened catalog, which this schema built from the
// first old batches of the input. It runs the same SQL as Fill, on only the
// sessions that the other batches can affect. Unless it tidies, it leaves the
// small row groups and deleted rows of this and earlier updates as they are.
func (d *Draft) Update(ctx context.Context, in Input, old int, tidies bool) error {
	settings := planQuickly
	if !tidies {
		settings += "set max_vacuum_tasks = 0;"
	}
	if err := d.db.Exec(ctx, settings); err != nil {
		return err
	}
	return inWorkspace(ctx, d.db, in, old, func(w *workspace) error {
		if err := w.findScope(ctx, in, old); err != nil {
			return err
		}
		var stale int64
		if err := w.any().QueryRow(ctx, "select count(*) from _requests where is_in_scope(session_key)").Scan(&stale); err != nil {
			return err
		}
		if err := w.run(ctx, append(updateStatements(), in.rawMacro()...), stale <= fewRequests && in.batches()-old <= fewBatches); err != nil {
			return err
		}
		if err := w.layOutLedger(ctx); err != nil {
			return err
		}
		return learnPrices(ctx, w.any(), false, "build/learned_prices.sql")
	})
}

func updateStatements() []Statement {
	statements := Statements("build/before_update.sql")
	for _, table := range Statements(sessionTables) {
		statements = append(statements, Statement{File: table.File, Verb: "delete from", Name: table.Name, Body: " where is_in_scope(session_key)"})
	}
	for _, s := range Statements("resolve/*.sql") {
		// So few facts are quicker read once and kept. A view that is kept needs no replacing.
		if s.Kind == "view" && s.Verb == "create or replace" {
			continue
		}
		if s.Kind == "view" {
			s.Kind = "table"
		}
		statements = append(statements, s)
	}
	return append(statements, Statements("append/*.sql")...)
}

// findScope finds the sessions to resolve again, and has facts() open just the batches that hold them.
func (w *workspace) findScope(ctx context.Context, in Input, old int) error {
	if err := runSteps(ctx, w.connections[:1], w.steps(Statements("build/scope.sql"))); err != nil {
		return err
	}
	for added := 1; added > 0; {
		batches, err := w.any().All[struct{ Batch int }](ctx, "from batches_in_scope()")
		if err != nil {
			return err
		}
		isWanted := func(batch int) bool { return batch == old || slices.Contains(batches, struct{ Batch int }{batch}) }
		if err := w.setUp(ctx, in.setFiles("files", isWanted)); err != nil {
			return err
		}
		if err := w.any().QueryRow(ctx, schema.File("build/widen_scope.sql")).Scan(&added); err != nil {
			return err
		}
	}
	return nil
}
