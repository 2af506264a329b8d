package duck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Confine shuts the database off from every file outside dirs, for good.
func (db *DB) Confine(ctx context.Context, dirs []string) error {
	db.isLocked = true
	return db.Exec(ctx, "set allowed_directories = "+Literal(dirs)+`;
		set allocator_background_threads = true; -- a confined database lives long, and gives back what a query took
		set allocator_bulk_deallocation_flush_threshold = '32MB';
		set enable_external_access = false;
		set allowed_configs = ['TimeZone', 'memory_limit', 'threads'];
		set lock_configuration = true;`)
}

// A confined database still lets a function such as enable_logging write into the
// allowed folders. So table functions need to be listed, and these do no harm.
var harmlessTableFunctions = []string{
	"range", "generate_series", "unnest", "repeat", "json_each", "json_tree", "histogram", "histogram_values",
	"duckdb_columns", "duckdb_functions", "duckdb_tables", "duckdb_views", "pragma_table_info",
}

// These scalar functions write, or bind SQL that they are given as text.
var harmfulFunctions = []string{"write_log", "json_serialize_plan"}

var queryNodes = []string{"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"}

var errNotOneSelect = errors.New("only one SELECT is allowed here")

// CheckSelect has DuckDB parse sql, and refuses all but a single SELECT that
// calls no table function other than harmless ones and the given macros.
func (db *DB) CheckSelect(ctx context.Context, sql string, macros []string) error {
	statements, err := db.parse(ctx, sql)
	if err != nil {
		return err
	}
	nodes, err := db.All[struct{ Type, TableFunction, Function string }](ctx, `
		select value ->> 'type' as type, lower(value ->> '$.function.function_name') as table_function, lower(value ->> 'function_name') as function
		from json_tree(json_serialize_sql(`+Literal(sql)+`))
		where json_tree.type = 'OBJECT'`)
	if err != nil {
		return err
	}
	isQuery := false // DuckDB serializes no other kind of statement
	for _, node := range nodes {
		isQuery = isQuery || slices.Contains(queryNodes, node.Type)
		switch {
		case strings.HasSuffix(node.Type, "_NODE") && !slices.Contains(queryNodes, node.Type): // as a COPY in a WITH clause is
			return errNotOneSelect
		case node.Type == "TABLE_FUNCTION" && !slices.Contains(slices.Concat(harmlessTableFunctions, macros), node.TableFunction):
			return fmt.Errorf("the table function %s is not allowed here", node.TableFunction)
		case slices.Contains(harmfulFunctions, node.Function):
			return fmt.Errorf("the function %s is not allowed here", node.Function)
		}
	}
	if !isQuery || len(statements) > 1 {
		return errNotOneSelect
	}
	return nil
}
