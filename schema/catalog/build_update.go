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

// Update brings up to date a reopened catalog, which this schema built from the
// first old batches of the input. It runs the same SQL as Fill, on only the
// sessions that the other batches can affect. Unless it tidies, it leaves the
// small row groups and deleted rows of this and earlier updates as they are.
func (d *Draft) Update(ctx context.Context, in Input, old int, tidies bool) error {
	settings := planQuickly
	if !tidies {
		settings += "set max_vacuum_tasks = 0;"
	}
	if err := d.db.Exec(ctx, settings+factMacros(in.Files, old)+rawMacro(in)+`
		create temp table scope as select distinct session_key from new_facts('sightings');
		create temp macro facts(name) as table select * exclude (batch) from read_facts('files', name) where `+isInScope); err != nil {
		return err
	}
	if err := d.db.widenScope(ctx, in, old); err != nil {
		return fmt.Errorf("schema/scope.sql: %w", err)
	}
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
	return d.db.run(ctx, append(statements, schema.Append()...))
}

func (db *DB) widenScope(ctx context.Context, in Input, old int) error {
	for {
		if err := db.selectBatches(ctx, in, old); err != nil {
			return err
		}
		if err := db.Exec(ctx, "create or replace temp table more as "+schema.Scope()+"; insert into scope from more"); err != nil {
			return err
		}
		var added int64
		if err := db.QueryRow(ctx, "select count(*) from more").Scan(&added); err != nil || added == 0 {
			return err
		}
	}
}

// selectBatches has facts() open just the batches that hold a session in scope.
func (db *DB) selectBatches(ctx context.Context, in Input, old int) error {
	batches, err := db.Table(ctx, "select distinct batch from all_facts('sightings') where "+isInScope)
	if err != nil {
		return err
	}
	return db.Exec(ctx, setFiles("files", in.Files, func(batch int) bool {
		return batch == old || slices.ContainsFunc(batches.Rows, func(row []any) bool { return row[0] == int64(batch) })
	}))
}
