package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/schema"
)

const isInScope = "is_in_scope(session_key)"

// planQuickly turns off what takes longer to plan than it saves on a night's rows.
const planQuickly = "set disabled_optimizers = 'statistics_propagation,compressed_materialization,common_subplan,late_materialization';"

// Update brings up to date the catalog at path, which was built by this schema,
// with these prices, from the first old batches of the input. It runs the same
// SQL as Build, on only the sessions that the other batches can affect.
func Update(ctx context.Context, path string, in Input, old int) (requests int64, err error) {
	return write(ctx, path, in, func(db *DB) error {
		if err := db.Exec(ctx, planQuickly+factMacros(in.Files, old)+rawMacro(in)+`
			create temp table scope as select distinct session_key from new_facts('sightings');
			create temp macro is_in_scope(_key) as _key in (select session_key from scope);
			create temp macro facts(name) as table select * exclude (batch) from read_facts('files', name) where `+isInScope); err != nil {
			return err
		}
		if err := db.loadScope(ctx, in, old); err != nil {
			return fmt.Errorf("schema/scope.sql: %w", err)
		}
		for _, s := range schema.Resolve() {
			sql := s.SQL
			if s.Kind == "table" {
				sql = "delete from " + s.Name + " where " + isInScope + "; insert into " + s.Name + s.Select()
			}
			if err := db.run(ctx, s, sql); err != nil {
				return err
			}
		}
		for _, s := range schema.Append() {
			if err := db.run(ctx, s, "insert into "+s.Name+s.Select()); err != nil {
				return err
			}
		}
		return nil
	})
}

// loadScope widens the scope until it is closed, and then reads its facts once.
func (db *DB) loadScope(ctx context.Context, in Input, old int) error {
	for added := int64(1); added > 0; {
		if err := db.selectBatches(ctx, in, old); err != nil {
			return err
		}
		if err := db.Exec(ctx, "create or replace temp table more as "+schema.Scope()+"; insert into scope from more"); err != nil {
			return err
		}
		if err := db.QueryRow(ctx, "select count(*) from more").Scan(&added); err != nil {
			return err
		}
	}
	var script strings.Builder
	for _, table := range []string{"sightings", "usage", "tool_uses", "tool_results", "events"} {
		fmt.Fprintf(&script, "create temp table scoped_%s as from facts('%[1]s');", table)
	}
	return db.Exec(ctx, script.String()+"create or replace temp macro facts(name) as table from query_table('scoped_' || name)")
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
