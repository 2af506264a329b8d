package catalog

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"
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

var (
	readsText = regexp.MustCompile(`(?i)\b(lines|messages)\b`)

	quotesAndComments = regexp.MustCompile(`(?s)\b[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|\$\$.*?\$\$|--[^\n]*|/\*.*?\*/`)
	// A statement's type comes too late for EXPORT, which makes its folder when
	// it is prepared, and does not say what an EXPLAIN ANALYZE runs.
	writingStatement = regexp.MustCompile(
		`(?i)(?:^|;)\s*(?:(?:explain|analy[sz]e|verbose)\b\s*|\([^()]*\)\s*)*(?:copy|export|attach|install|force|prepare|update\s+extensions)\b`)
)

// RunScript runs a user's SQL, and hands show the result of each query in it.
// It refuses statements that can write a file. That guards against mistakes,
// and is no sandbox. The settings of db stay locked afterwards.
func (db *DB) RunScript(ctx context.Context, sql string, show func(*Rows) error) error {
	if writingStatement.MatchString(quotesAndComments.ReplaceAllString(sql, " ")) {
		return errWrites
	}
	if !db.isLocked {
		if err := db.Exec(ctx, lockSettings); err != nil {
			return err
		}
		db.isLocked = true
	}
	if readsText.MatchString(sql) {
		if err := db.makeRoomForJSON(ctx); err != nil {
			return err
		}
	}
	defer db.interruptOn(ctx)()
	isEmpty := true
	err := db.eachStatement(ctx, sql, func(statement duckdb.PreparedStatement, _ bool) error {
		isEmpty = false
		return db.runGuarded(ctx, statement, show)
	})
	if err == nil && isEmpty {
		return errNoStatement
	}
	return err
}

// makeRoomForJSON raises a low memory limit, since JSON functions hold a batch
// of parsed lines on each thread, and cannot spill it.
func (db *DB) makeRoomForJSON(ctx context.Context) error {
	var limit int64
	err := db.QueryRow(ctx, "select parse_formatted_bytes(current_setting('memory_limit'))").Scan(&limit)
	if needed := int64(max(threads(), 2)) * 1e9; err == nil && limit < needed {
		return db.Exec(ctx, fmt.Sprintf("set memory_limit = '%d bytes'", needed))
	}
	return err
}

func (db *DB) runGuarded(ctx context.Context, statement duckdb.PreparedStatement, show func(*Rows) error) error {
	switch duckdb.PreparedStatementType(statement) {
	case duckdb.StatementTypeSelect, duckdb.StatementTypeExplain, duckdb.StatementTypeCall:
		rows, err := db.stream(ctx, statement, nil)
		if err != nil {
			return err
		}
		defer rows.Close()
		return show(rows)
	case duckdb.StatementTypeSet, duckdb.StatementTypeVariableSet:
		if err := execute(statement); err != nil {
			return err
		}
		return db.followTimeZone(ctx)
	// With the catalog read-only and ATTACH refused, these reach only temporary objects.
	case duckdb.StatementTypeCreate, duckdb.StatementTypeCreateFunc, duckdb.StatementTypeDrop, duckdb.StatementTypeAlter,
		duckdb.StatementTypeInsert, duckdb.StatementTypeUpdate, duckdb.StatementTypeDelete, duckdb.StatementTypeMergeInto,
		duckdb.StatementTypeTransaction:
		return execute(statement)
	}
	return errWrites
}

// followTimeZone returns timestamps in the zone that a script has set.
func (db *DB) followTimeZone(ctx context.Context) error {
	var name string
	err := db.QueryRow(ctx, "select current_setting('TimeZone')").Scan(&name)
	if zone, unknown := time.LoadLocation(name); err == nil && unknown == nil {
		db.session.Zone = zone
	}
	return err
}
