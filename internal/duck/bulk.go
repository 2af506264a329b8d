package duck

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// Batches is All for millions of rows: it hands them to use a few thousand at a
// time, and makes no value an interface. Each column is a bigint, double, boolean
// or varchar, and has a field of just that type. Null is the zero value.
func (db *DB) Batches[T any](ctx context.Context, sql string, use func([]T)) error {
	r, err := db.Query(ctx, sql)
	if err != nil {
		return err
	}
	defer r.Close()
	for {
		chunk := duckdb.FetchChunk(r.result)
		if chunk.Ptr == nil {
			return ctx.Err()
		}
		batch, err := arrowBatch(chunk, r.options, r.schema)
		duckdb.DestroyDataChunk(&chunk)
		if err != nil {
			return err
		}
		rows := make([]T, batch.NumRows())
		for i := 0; i < len(r.columns) && err == nil; i++ {
			err = fillField(rows, r.columns[i].Name, batch.Column(i))
		}
		batch.Release()
		if err != nil {
			return err
		}
		use(rows)
	}
}

func fillField[T any](rows []T, name string, column arrow.Array) error {
	switch column := column.(type) {
	case *array.Int64:
		return setField(rows, name, column, column.Value)
	case *array.Float64:
		return setField(rows, name, column, column.Value)
	case *array.Boolean:
		return setField(rows, name, column, column.Value)
	case *array.String:
		// One copy of the column's text outlives the batch, and each value is a part of it.
		text, offsets := string(column.ValueBytes()), column.ValueOffsets()
		return setField(rows, name, column, func(i int) string { return text[offsets[i]-offsets[0] : offsets[i+1]-offsets[0]] })
	}
	return fmt.Errorf("column %q: cannot read %s in bulk", name, column.DataType())
}

func setField[T, F any](rows []T, name string, column arrow.Array, value func(int) F) error {
	plain := strings.ReplaceAll(name, "_", "")
	field, ok := reflect.TypeFor[T]().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, plain) })
	if !ok || field.Type != reflect.TypeFor[F]() {
		return fmt.Errorf("column %q: %s has no such field of type %s", name, reflect.TypeFor[T](), reflect.TypeFor[F]())
	}
	offset, hasNulls := offsetOf[T](field), column.NullN() > 0
	for i := range rows {
		if !hasNulls || column.IsValid(i) {
			*cell[F](&rows[i], offset) = value(i)
		}
	}
	return nil
}

func offsetOf[T any](field reflect.StructField) (offset uintptr) {
	for depth := range field.Index {
		offset += reflect.TypeFor[T]().FieldByIndex(field.Index[:depth+1]).Offset
	}
	return offset
}

// cell returns a field of a row. Reflection on each of millions of cells would be slow.
func cell[F, T any](row *T, offset uintptr) *F { return (*F)(unsafe.Add(unsafe.Pointer(row), offset)) }
