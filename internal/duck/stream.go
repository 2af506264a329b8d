package duck

import (
	"context"
	"fmt"
	"strings"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// Stream is Query for a result that may be larger than memory, and may have values of any type.
func (db *DB) Stream(ctx context.Context, sql string) (*Rows, error) {
	last, prepared, err := db.prepareLast(ctx, sql)
	if err != nil {
		return nil, err
	}
	defer duckdb.DestroyPrepare(&prepared)
	return db.stream(ctx, last, prepared)
}

// prepareLast runs all the statements of a script but the last, which it prepares.
func (db *DB) prepareLast(ctx context.Context, sql string) (last statement, prepared duckdb.PreparedStatement, err error) {
	statements, err := db.parse(ctx, sql)
	if err != nil {
		return last, prepared, err
	}
	last = statements[len(statements)-1]
	if err := db.Exec(ctx, last.script[:last.tokens[0].Start]); err != nil {
		return last, prepared, err
	}
	prepared, err = db.prepare(ctx, last.sql)
	return last, prepared, err
}

// Outline is a script cut before its last statement, with the columns that this would give.
type Outline struct {
	Before, Last string
	Columns      []string
}

// Outline runs all the statements of a script but the last, and describes that one.
func (db *DB) Outline(ctx context.Context, sql string) (Outline, error) {
	last, prepared, err := db.prepareLast(ctx, sql)
	if err != nil {
		return Outline{}, err
	}
	defer duckdb.DestroyPrepare(&prepared)
	start := last.tokens[0].Start
	outline := Outline{Before: last.script[:start], Last: last.script[start:]}
	for i := range duckdb.PreparedStatementColumnCount(prepared) {
		outline.Columns = append(outline.Columns, duckdb.PreparedStatementColumnName(prepared, i))
	}
	return outline, nil
}

func (db *DB) prepare(ctx context.Context, sql string) (prepared duckdb.PreparedStatement, err error) {
	defer db.interruptOn(ctx)()
	if duckdb.Prepare(db.conn, sql, &prepared) == duckdb.StateError {
		err = orCancelled(ctx, &Error{duckdb.PrepareError(prepared)})
		duckdb.DestroyPrepare(&prepared)
	}
	return prepared, err
}

// stream has DuckDB spell the values that Arrow has no type for, or would cut short.
func (db *DB) stream(ctx context.Context, s statement, prepared duckdb.PreparedStatement) (*Rows, error) {
	var columns []string
	needsCast := false
	for i := range duckdb.PreparedStatementColumnCount(prepared) {
		cast := castFor(duckdb.PreparedStatementColumnLogicalType(prepared, i), false)
		columns = append(columns, fmt.Sprintf("#%d%s as %s", i+1, cast, Identifier(duckdb.PreparedStatementColumnName(prepared, i))))
		needsCast = needsCast || cast != ""
	}
	if needsCast && duckdb.PreparedStatementType(prepared) == duckdb.StatementTypeSelect {
		cast, err := db.prepare(ctx, "select "+strings.Join(columns, ", ")+" from ("+s.sql+"\n)")
		if err != nil {
			return nil, err
		}
		defer duckdb.DestroyPrepare(&cast)
		prepared = cast
	}
	// Marked deprecated, but the C API has no other way to stream.
	return db.rows(ctx, func(result *duckdb.Result) duckdb.State { return duckdb.ExecutePreparedStreaming(prepared, result) })
}

// castFor takes ownership of t.
func castFor(t duckdb.LogicalType, isMember bool) string {
	defer duckdb.DestroyLogicalType(&t)
	var members string
	switch duckdb.GetTypeId(t) {
	case duckdb.TypeVarchar:
		if isMember && isJSON(t) {
			return "::json"
		}
	case duckdb.TypeTime, duckdb.TypeTimeTZ, duckdb.TypeTimeNS, duckdb.TypeInterval, duckdb.TypeBit, duckdb.TypeGeometry, duckdb.TypeUnion:
		return "::varchar"
	case duckdb.TypeUHugeInt, duckdb.TypeBigNum:
		return "::varchar::json"
	case duckdb.TypeVariant:
		return "::json"
	case duckdb.TypeList, duckdb.TypeMap:
		members = castFor(duckdb.ListTypeChildType(t), true)
	case duckdb.TypeArray:
		members = castFor(duckdb.ArrayTypeChildType(t), true)
	case duckdb.TypeStruct:
		for i := range duckdb.StructTypeChildCount(t) {
			members += castFor(duckdb.StructTypeChildType(t, i), true)
		}
	}
	if members != "" {
		return "::json"
	}
	return ""
}

func isJSON(t duckdb.LogicalType) bool { return duckdb.LogicalTypeGetAlias(t) == "JSON" }
