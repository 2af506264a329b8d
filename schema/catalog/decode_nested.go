package catalog

import (
	"cmp"
	"fmt"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// lists decodes lists, maps and arrays, whose items lie in one child vector.
func lists(t duckdb.LogicalType, zone *time.Location) (decoder, error) {
	isArray := duckdb.GetTypeId(t) == duckdb.TypeArray
	childType, child, size := duckdb.ListTypeChildType, duckdb.ListVectorGetChild, 0
	if isArray {
		childType, child, size = duckdb.ArrayTypeChildType, duckdb.ArrayVectorGetChild, int(duckdb.ArrayTypeArraySize(t))
	}
	_, decodeItems, err := newDecoder(childType(t), zone)
	return func(v duckdb.Vector) func(int) any {
		itemAt := decodeItems(child(v))
		slice := func(offset, length int) any {
			items := make([]any, length)
			for i := range items {
				items[i] = itemAt(offset + i)
			}
			return items
		}
		if isArray {
			return nullable(v, func(row int) any { return slice(row*size, size) })
		}
		return flat(func(entry *[2]uint64) any { return slice(int(entry[0]), int(entry[1])) })(v)
	}, err
}

func structs(t duckdb.LogicalType, zone *time.Location) (decoder, error) {
	count := duckdb.StructTypeChildCount(t)
	names, decoders := make([]string, count), make([]decoder, count)
	for i := range count {
		var err error
		names[i] = cmp.Or(duckdb.StructTypeChildName(t, i), fmt.Sprint(i+1)) // those of a row (a, b) have none
		if _, decoders[i], err = newDecoder(duckdb.StructTypeChildType(t, i), zone); err != nil {
			return nil, err
		}
	}
	return func(v duckdb.Vector) func(int) any {
		valuesAt := make([]func(int) any, count)
		for i := range count {
			valuesAt[i] = decoders[i](duckdb.StructVectorGetChild(v, i))
		}
		return nullable(v, func(row int) any {
			fields := make([]Field, count)
			for i, valueAt := range valuesAt {
				fields[i] = Field{names[i], valueAt(row)}
			}
			return fields
		})
	}, nil
}
