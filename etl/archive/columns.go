package archive

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

// column maps a struct field with a `column` tag to a Parquet column. An empty
// string and a zero time are stored as null; numbers and bytes never are. Text
// gets a dictionary, unless a tag `repeats:"seldom"` says that it is not worth it.
type column struct {
	name          string
	offset        uintptr // of the field within a row
	kind          columnKind
	hasDictionary bool
}

type columnKind int

const (
	textColumn columnKind = iota
	timeColumn
	bytesColumn
	intColumn
	floatColumn
	boolColumn
)

// columnsOf lists the columns of a struct, those of embedded structs included.
func columnsOf[T any]() []column {
	var columns []column
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if name, ok := field.Tag.Lookup("column"); ok {
			kind := kindOf(field.Type)
			columns = append(columns, column{name, offsetOf[T](field.Index), kind, kind == textColumn && field.Tag.Get("repeats") != "seldom"})
		}
	}
	return columns
}

func kindOf(t reflect.Type) columnKind {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return timeColumn
	case t == reflect.TypeFor[[]byte]():
		return bytesColumn
	case t.Kind() == reflect.String:
		return textColumn
	case t.Kind() == reflect.Int64:
		return intColumn
	case t.Kind() == reflect.Float64:
		return floatColumn
	case t.Kind() == reflect.Bool:
		return boolColumn
	}
	panic("no Parquet type for " + t.String())
}

func (c column) node() schema.Node {
	const noID = -1
	required, optional := parquet.Repetitions.Required, parquet.Repetitions.Optional
	switch c.kind {
	case textColumn:
		return schema.Must(schema.NewPrimitiveNodeLogical(c.name, optional, schema.StringLogicalType{}, parquet.Types.ByteArray, 0, noID))
	case timeColumn:
		micros := schema.NewTimestampLogicalType(true, schema.TimeUnitMicros)
		return schema.Must(schema.NewPrimitiveNodeLogical(c.name, optional, micros, parquet.Types.Int64, 0, noID))
	case bytesColumn:
		return schema.NewByteArrayNode(c.name, required, noID)
	case intColumn:
		return schema.NewInt64Node(c.name, required, noID)
	case floatColumn:
		return schema.NewFloat64Node(c.name, required, noID)
	default:
		return schema.NewBooleanNode(c.name, required, noID)
	}
}

func offsetOf[T any](index []int) (offset uintptr) {
	for depth := range index {
		offset += reflect.TypeFor[T]().FieldByIndex(index[:depth+1]).Offset
	}
	return offset
}

// cell returns the column's field in a row, as its underlying type F. An
// offset is used because reflection on each of millions of cells is slow.
func cell[F, T any](c column, row *T) *F { return (*F)(unsafe.Add(unsafe.Pointer(row), c.offset)) }
