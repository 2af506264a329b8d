package duck

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"github.com/cclake/cclake/internal/table"
)

func kindOf(t arrow.DataType, isJSON bool) table.Kind {
	decimal, isDecimal := t.(arrow.DecimalType)
	switch id := t.ID(); {
	case arrow.IsInteger(id), isDecimal && decimal.GetScale() == 0:
		return table.KindInteger
	case arrow.IsFloating(id), isDecimal:
		return table.KindNumber
	case isJSON:
		return table.KindJSON
	case id == arrow.DATE32:
		return table.KindDay
	case id == arrow.TIMESTAMP:
		return table.KindTime
	}
	return table.KindOther
}

// valueAt returns a value of an Arrow array as one of the types that package table lists.
func valueAt(column arrow.Array, i int, zone *time.Location) any {
	if column.IsNull(i) {
		return nil
	}
	switch column := column.(type) {
	case *array.Null:
		return nil
	case *array.Boolean, *array.Int64, *array.Float64:
		return column.(interface{ ValueAsAny(int) any }).ValueAsAny(i)
	case *array.Binary:
		return []byte(column.ValueString(i))
	case *array.Decimal128:
		scale := int(column.DataType().(arrow.DecimalType).GetScale())
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
		return table.ParseNumber(new(big.Rat).SetFrac(column.Value(i).BigInt(), unit).FloatString(scale))
	case *array.Float32: // by its digits, or 0.1 would be 0.10000000149
		number, _ := strconv.ParseFloat(column.ValueStr(i), 64)
		return number
	case *array.Date32:
		return orInfinity(column.Value(i), math.MaxInt32, table.Day(column.Value(i).ToTime()))
	case *array.Timestamp:
		timestamp := column.DataType().(*arrow.TimestampType)
		if timestamp.TimeZone == "" {
			zone = time.UTC
		}
		return orInfinity(column.Value(i), math.MaxInt64, column.Value(i).ToTime(timestamp.Unit).In(zone))
	case array.ListLike:
		start, end := column.ValueOffsets(i)
		items := make([]any, end-start)
		for j := range items {
			items[j] = valueAt(column.ListValues(), int(start)+j, zone)
		}
		return items
	case *array.Struct:
		fields := make([]table.Field, column.NumField())
		for j, member := range column.DataType().(*arrow.StructType).Fields() {
			fields[j] = table.Field{Name: member.Name, Value: valueAt(column.Field(j), i, zone)}
		}
		return fields
	}
	text := strings.Clone(column.ValueStr(i)) // the array's memory is DuckDB's
	if arrow.IsInteger(column.DataType().ID()) {
		return table.ParseNumber(text)
	}
	return text
}

// orInfinity returns value, unless n is how DuckDB stores an infinite day or time.
func orInfinity[T ~int32 | ~int64](n, infinity T, value any) any {
	switch n {
	case infinity:
		return "infinity"
	case -infinity:
		return "-infinity"
	}
	return value
}
