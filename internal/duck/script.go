package duck

import (
	"context"
	"errors"
	"slices"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/cclake/cclake/internal/table"
)

// errWrites refuses a statement that can write a file.
var errWrites = errors.New("only queries, SET and temporary objects are allowed here, and no statement that can write a file")

// lockSettings shuts the ways in which settings, secrets and two table functions write files.
const lockSettings = `
create temp macro enable_logging(types := null, level := null, storage := null, storage_path := null, storage_config := null)
    as table select error('logging can write a file, and is not allowed here');
create temp macro enable_profiling(format := null, save_location := null, coverage := null, mode := null, metrics := null)
    as table select error('profiling can write a file, and is not allowed here: use explain analyze');
set allow_persistent_secrets = false;
set allowed_configs = ['TimeZone', 'threads', 'memory_limit', 'max_memory', 'preserve_insertion_order', 'explain_output'];
set lock_configuration = true;`

// RunScript runs a user's SQL, and hands show the result of each query in it.
// It refuses statements that can write a file. That guards against mistakes,
// and is no sandbox. The settings of the database stay locked afterwards.
func (db *DB) RunScript(ctx context.Context, sql string, show func(table.Rows) error) error {
	statements, err := db.parse(ctx, sql)
	if err != nil {
		return err
	}
	if !db.isLocked {
		if err := db.Exec(ctx, lockSettings); err != nil {
			return err
		}
		db.isLocked = true
	}
	for _, s := range statements {
		if err := db.runGuarded(ctx, s, show); err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) runGuarded(ctx context.Context, s statement, show func(table.Rows) error) error {
	prepared, err := db.prepareGuarded(ctx, s)
	if err != nil {
		return err
	}
	defer duckdb.DestroyPrepare(&prepared)
	rows, err := db.stream(ctx, s, prepared)
	if err != nil {
		return err
	}
	defer rows.Close()
	if duckdb.ResultReturnType(rows.result) == duckdb.ResultTypeQueryResult {
		return show(rows)
	}
	// A streaming statement ends with its last row.
	if _, err := table.Collect(rows); err != nil || duckdb.PreparedStatementType(prepared) != duckdb.StatementTypeSet {
		return err
	}
	return db.followTimeZone(ctx)
}

// prepareGuarded asks DuckDB what a statement is, and refuses one that can write a file.
func (db *DB) prepareGuarded(ctx context.Context, s statement) (prepared duckdb.PreparedStatement, err error) {
	// A type comes too late for EXPORT, which makes its folder when it is prepared,
	// and does not show a COPY that has a PIVOT in it or lies in a WITH clause.
	for i, t := range s.tokens {
		isFirst := i == 0 || i > 1 && s.tokens[i-1].is("(") && s.tokens[i-2].is("as", "materialized")
		if isFirst && t.is("copy", "export") {
			return prepared, errWrites
		}
	}
	if explained, ok := db.explainedBy(s); ok { // EXPLAIN ANALYZE runs it
		if prepared, err = db.prepareGuarded(ctx, explained); err != nil {
			return prepared, err
		}
		duckdb.DestroyPrepare(&prepared)
	}
	prepared, err = db.prepare(ctx, s.sql)
	if err == nil && !slices.Contains(harmless, duckdb.PreparedStatementType(prepared)) {
		duckdb.DestroyPrepare(&prepared)
		return prepared, errWrites
	}
	return prepared, err
}

// With the catalog read-only and ATTACH refused, these change only temporary
// objects. A PIVOT is a MULTI.
var harmless = []duckdb.StatementType{
	duckdb.StatementTypeSelect, duckdb.StatementTypeExplain, duckdb.StatementTypeCall, duckdb.StatementTypeMulti,
	duckdb.StatementTypeSet, duckdb.StatementTypeVariableSet, duckdb.StatementTypeTransaction,
	duckdb.StatementTypeCreate, duckdb.StatementTypeCreateFunc, duckdb.StatementTypeDrop, duckdb.StatementTypeAlter,
	duckdb.StatementTypeInsert, duckdb.StatementTypeUpdate, duckdb.StatementTypeDelete, duckdb.StatementTypeMergeInto,
}

// followTimeZone returns timestamps in the zone that a script has set.
func (db *DB) followTimeZone(ctx context.Context) error {
	var name string
	err := db.QueryRow(ctx, "select current_setting('TimeZone')").Scan(&name)
	if zone, unknown := time.LoadLocation(name); err == nil && unknown == nil {
		db.settings.Zone = zone
	}
	return err
}
