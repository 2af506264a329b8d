package catalog

import (
	"context"
	"fmt"

	"github.com/cclake/cclake/schema"
)

const isInScope = "session_key in (select session_key from scope)"

// Update brings up to date the catalog at path, which was built by this schema,
// with these prices, from the first old batches of the input. It runs the same
// SQL as Build, on only the sessions that the other batches can affect.
func Update(ctx context.Context, path string, in Input, old int) (requests int64, err error) {
	return write(ctx, path, in, func(db *DB) error {
		added := map[string][]string{}
		for table, paths := range in.Files {
			added[table] = paths[old:]
		}
		if err := db.Exec(ctx, "create temp table scope (session_key bigint);"+factMacros(isInScope)+
			setFiles("all_files", in.Files)+setFiles("new_files", added)+rawMacro(in)+
			"insert into scope select distinct session_key from new_facts('sightings')"); err != nil {
			return err
		}
		if err := db.widenScope(ctx, in); err != nil {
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

func (db *DB) widenScope(ctx context.Context, in Input) error {
	for {
		if err := db.readOnlyScope(ctx, in); err != nil {
			return err
		}
		var added int64
		if err := db.QueryRow(ctx, "insert into scope "+schema.Scope()).Scan(&added); err != nil || added == 0 {
			return err
		}
	}
}

// readOnlyScope has facts() open just the batches that hold a session in scope.
func (db *DB) readOnlyScope(ctx context.Context, in Input) error {
	batches, err := db.Table(ctx, "select batch::bigint from all_facts('sightings') where "+isInScope+
		" union select len(getvariable('all_files').sightings) - 1 order by 1") // never none
	if err != nil {
		return err
	}
	files := map[string][]string{}
	for table, paths := range in.Files {
		for _, row := range batches.Rows {
			files[table] = append(files[table], paths[row[0].(int64)])
		}
	}
	return db.Exec(ctx, setFiles("files", files))
}
