package catalog

import (
	"context"
	"fmt"
	"slices"

	"github.com/cclake/cclake/schema"
)

const isInScope = "is_in_scope(session_key)"

// Update brings up to date the catalog at path, which was built by this schema,
// with these prices, from the first old batches of the input. It runs the same
// SQL as Build, on only the sessions that the other batches can affect.
func Update(ctx context.Context, path string, in Input, old int) (requests int64, err error) {
	return write(ctx, path, in, func(db *DB) error {
		if err := db.Exec(ctx, factMacros(in.Files, old)+rawMacro(in)+`
			create temp table scope as select distinct session_key from new_facts('sightings');
			create temp macro is_in_scope(_key) as _key in (select session_key from scope);
			create temp macro facts(name) as table from query_table('scoped_' || name);`); err != nil {
			return err
		}
		if err := db.widenScope(ctx, in, old); err != nil {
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

func (db *DB) widenScope(ctx context.Context, in Input, old int) error {
	for {
		if err := db.loadScope(ctx, in, old); err != nil {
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

// loadScope reads the facts of the sessions in scope once, and from just the
// batches that have any.
func (db *DB) loadScope(ctx context.Context, in Input, old int) error {
	batches, err := db.Table(ctx, "select distinct batch from all_facts('sightings') where "+isInScope)
	if err != nil {
		return err
	}
	script := setFiles("files", in.Files, func(batch int) bool {
		return batch == old || slices.ContainsFunc(batches.Rows, func(row []any) bool { return row[0] == int64(batch) })
	})
	for _, table := range []string{"sightings", "usage", "tool_uses", "tool_results", "events"} {
		script += fmt.Sprintf("create or replace temp table scoped_%s as select * exclude (batch) from read_facts('files', '%[1]s') where %s;", table, isInScope)
	}
	return db.Exec(ctx, script)
}
