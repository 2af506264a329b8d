package duck

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// Append adds structs to a table that has a column for each of their fields, in
// the same order and of the same type: int64, int32, bool or string.
func (db *DB) Append[T any](table string, rows []T) error {
	var appender duckdb.Appender
	defer duckdb.AppenderDestroy(&appender)
	failure := func() error { return errorOf(duckdb.AppenderErrorData(appender).Ptr) }
	if duckdb.AppenderCreate(db.conn, "", table, &appender) == duckdb.StateError {
		return failure()
	}

	fields := slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[T]()), func(f reflect.StructField) bool { return f.Anonymous })
	types := make([]duckdb.LogicalType, len(fields))
	for i, field := range fields {
		id, ok := appendedTypes[field.Type.Kind()]
		if !ok {
			return fmt.Errorf("cannot append %s, which is a %s", field.Name, field.Type)
		}
		types[i] = duckdb.CreateLogicalType(id)
		defer duckdb.DestroyLogicalType(&types[i])
	}
	chunk := duckdb.CreateDataChunk(types)
	defer duckdb.DestroyDataChunk(&chunk)

	for some := range slices.Chunk(rows, int(duckdb.VectorSize())) {
		duckdb.DataChunkReset(chunk)
		for i, field := range fields {
			fillVector(duckdb.DataChunkGetVector(chunk, duckdb.IdxT(i)), some, field)
		}
		duckdb.DataChunkSetSize(chunk, duckdb.IdxT(len(some)))
		if duckdb.AppendDataChunk(appender, chunk) == duckdb.StateError {
			return failure()
		}
	}
	if duckdb.AppenderFlush(appender) == duckdb.StateError {
		return failure()
	}
	return nil
}

var appendedTypes = map[reflect.Kind]duckdb.Type{
	reflect.Int64: duckdb.TypeBigInt, reflect.Int32: duckdb.TypeInteger, reflect.Bool: duckdb.TypeBoolean, reflect.String: duckdb.TypeVarchar,
}

func fillVector[T any](vector duckdb.Vector, rows []T, field reflect.StructField) {
	offset := offsetOf[T](field)
	switch field.Type.Kind() {
	case reflect.Int64:
		copyCells[int64](vector, rows, offset)
	case reflect.Int32:
		copyCells[int32](vector, rows, offset)
	case reflect.Bool:
		copyCells[bool](vector, rows, offset)
	default:
		for i := range rows {
			duckdb.VectorAssignStringElementLen(vector, duckdb.IdxT(i), []byte(*cell[string](&rows[i], offset)))
		}
	}
}

func copyCells[F, T any](vector duckdb.Vector, rows []T, offset uintptr) {
	cells := unsafe.Slice((*F)(duckdb.VectorGetData(vector)), len(rows))
	for i := range rows {
		cells[i] = *cell[F](&rows[i], offset)
	}
}
