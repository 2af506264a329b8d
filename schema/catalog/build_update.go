package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/schema"
)

const isInScope = "session_key in (select session_key from scope)"

// planQuickly turns off what takes longer to plan than it saves on a night's rows.
// Each join then builds on its right side, as written.
const planQuickly = "set disabled_optimizers = 'statistics_propagation,compressed_materialization,common_subplan,late_materialization," +
	"common_subexpressions,filter_pullup,reorder_filter,sum_rewriter,join_order,build_side_probe_side';"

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
	return d.db.inWorkspace(ctx, in, old, func(w *workspace) error {
		if err := w.findScope(ctx, in, old); err != nil {
			return fmt.Errorf("schema/scope.sql: %w", err)
		}
		var stale int64
		if err := w.any().QueryRow(ctx, "select count(*) from _requests where "+isInScope).Scan(&stale); err != nil {
			return err
		}
		steps := stepsOf(append(updateStatements(), schema.Statement{SQL: rawMacro(in)}))
		return w.run(ctx, steps, stale <= fewRequests && in.batches()-old <= fewBatches)
	})
}

func updateStatements() []schema.Statement {
	var statements []schema.Statement
	for _, table := range schema.Tables() {
		if strings.Contains(table.SQL, " session_key ") {
			table.SQL = "delete from " + table.Name + " where " + isInScope
			statements = append(statements, table)
		}
	}
	for _, s := range schema.Resolve() {
		// So few facts are quicker read once and kept.
		s.SQL = strings.Replace(s.SQL, "create temp view", "create temp table", 1)
		if !strings.HasPrefix(s.SQL, "create or replace temp view") {
			statements = append(statements, s)
		}
	}
	return append(statements, schema.Append()...)
}

func (w *workspace) findScope(ctx context.Context, in Input, old int) error {
	if err := w.any().Exec(ctx, `
		create table memory.work.scope as select distinct session_key from new_facts('sightings');
		create macro memory.work.facts(name) as table select * exclude (batch) from read_facts('files', name) where `+isInScope); err != nil {
		return err
	}
	for {
		if err := w.selectBatches(ctx, in, old); err != nil {
			return err
		}
		var added int64
		if err := w.any().Exec(ctx, "create or replace table memory.work.more as "+schema.Scope()+"; insert into scope from more"); err != nil {
			return err
		}
		if err := w.any().QueryRow(ctx, "select count(*) from more").Scan(&added); err != nil || added == 0 {
			return err
		}
	}
}

// selectBatches has facts() open just the batches that hold a session in scope.
func (w *workspace) selectBatches(ctx context.Context, in Input, old int) error {
	batches, err := w.any().Table(ctx, "select distinct batch from all_facts('sightings') where "+isInScope)
	if err != nil {
		return err
	}
	return w.setUp(ctx, setFiles("files", in.Files, func(batch int) bool {
		return batch == old || slices.ContainsFunc(batches.Rows, func(row []any) bool { return row[0] == int64(batch) })
	}))
}
