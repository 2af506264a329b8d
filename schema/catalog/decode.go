package catalog

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"
	"unsafe"

	duckdb "github.com/duckdb/duckdb-go-bindings"
	"github.com/google/uuid"
)

// A decoder reads the vectors of one type as Go values.
type decoder func(duckdb.Vector) (valueAt func(row int) any)

// newDecoder takes ownership of t.
func newDecoder(t duckdb.LogicalType, zone *time.Location) (Kind, decoder, error) {
	defer duckdb.DestroyLogicalType(&t)
	id := duckdb.GetTypeId(t)
	if decode, ok := integerDecoders[id]; ok {
		return KindInteger, decode, nil
	}
	if perSecond, ok := timestampUnits[id]; ok {
		if id != duckdb.TypeTimestampTZ {
			zone = time.UTC
		}
		return KindTime, flat(func(n *int64) any {
			return orInfinity(*n, math.MaxInt64, time.Unix(*n/perSecond, *n%perSecond*(1e9/perSecond)).In(zone))
		}), nil
	}
	switch id {
	case duckdb.TypeSQLNull:
		return KindText, flat(func(*int32) any { return nil }), nil
	case duckdb.TypeBoolean:
		return KindBoolean, flat(func(b *bool) any { return *b }), nil
	case duckdb.TypeFloat:
		return KindNumber, flat(func(f *float32) any { return float64(*f) }), nil
	case duckdb.TypeDouble:
		return KindNumber, flat(func(f *float64) any { return *f }), nil
	case duckdb.TypeDecimal:
		return KindNumber, decimals(t), nil
	case duckdb.TypeVarchar:
		if duckdb.LogicalTypeGetAlias(t) == "JSON" {
			return KindJSON, flat(func(s *duckdb.StringT) any { return json.RawMessage(duckdb.StringTData(s)) }), nil
		}
		return KindText, flat(func(s *duckdb.StringT) any { return duckdb.StringTData(s) }), nil
	case duckdb.TypeBlob:
		return KindBytes, flat(func(s *duckdb.StringT) any { return []byte(duckdb.StringTData(s)) }), nil
	case duckdb.TypeDate:
		return KindDay, flat(func(days *int32) any {
			return orInfinity(*days, math.MaxInt32, Day(time.Unix(int64(*days)*24*60*60, 0).UTC()))
		}), nil
	case duckdb.TypeTime:
		return KindText, flat(func(micros *int64) any { return clock(*micros) }), nil
	case duckdb.TypeInterval:
		return KindText, flat(interval), nil
	case duckdb.TypeUUID:
		return KindText, flat(uuidText), nil
	case duckdb.TypeEnum:
		return KindText, enums(t), nil
	case duckdb.TypeList, duckdb.TypeMap, duckdb.TypeArray:
		decode, err := lists(t, zone)
		return KindList, decode, err
	case duckdb.TypeStruct:
		decode, err := structs(t, zone)
		return KindStruct, decode, err
	}
	return 0, nil, errors.New("cannot print a value of this type: cast it with ::varchar")
}

var timestampUnits = map[duckdb.Type]int64{
	duckdb.TypeTimestampS: 1, duckdb.TypeTimestampMS: 1e3, duckdb.TypeTimestamp: 1e6,
	duckdb.TypeTimestampTZ: 1e6, duckdb.TypeTimestampNS: 1e9,
}

var integerDecoders = map[duckdb.Type]decoder{
	duckdb.TypeTinyInt: flat(widen[int8]), duckdb.TypeUTinyInt: flat(widen[uint8]),
	duckdb.TypeSmallInt: flat(widen[int16]), duckdb.TypeUSmallInt: flat(widen[uint16]),
	duckdb.TypeInteger: flat(widen[int32]), duckdb.TypeUInteger: flat(widen[uint32]),
	duckdb.TypeBigInt:   flat(widen[int64]),
	duckdb.TypeUBigInt:  flat(func(n *uint64) any { return join(new(big.Int), *n) }),
	duckdb.TypeHugeInt:  flat(func(n *[2]uint64) any { return join(big.NewInt(int64(n[1])), n[0]) }),
	duckdb.TypeUHugeInt: flat(func(n *[2]uint64) any { return join(new(big.Int).SetUint64(n[1]), n[0]) }),
}

// orInfinity returns value, unless n is how DuckDB stores an infinite day or time.
func orInfinity[T int32 | int64](n, infinity T, value any) any {
	switch n {
	case infinity:
		return "infinity"
	case -infinity:
		return "-infinity"
	}
	return value
}

func widen[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32](n *T) any { return int64(*n) }

func join(high *big.Int, low uint64) any {
	n := high.Add(high.Lsh(high, 64), new(big.Int).SetUint64(low))
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// flat decodes a vector that is an array of T.
func flat[T any](convert func(*T) any) decoder {
	return func(v duckdb.Vector) func(int) any {
		data := duckdb.VectorGetData(v)
		return nullable(v, func(row int) any {
			return convert(&unsafe.Slice((*T)(data), row+1)[row])
		})
	}
}

func nullable(v duckdb.Vector, valueAt func(int) any) func(int) any {
	mask := (*uint64)(duckdb.VectorGetValidity(v))
	return func(row int) any {
		if mask != nil && unsafe.Slice(mask, row/64+1)[row/64]>>(row%64)&1 == 0 {
			return nil
		}
		return valueAt(row)
	}
}

// then converts the values of d that are not null.
func (d decoder) then(convert func(any) any) decoder {
	return func(v duckdb.Vector) func(int) any {
		valueAt := d(v)
		return nullable(v, func(row int) any { return convert(valueAt(row)) })
	}
}

func decimals(t duckdb.LogicalType) decoder {
	scale := math.Pow10(int(duckdb.DecimalScale(t)))
	return integerDecoders[duckdb.DecimalInternalType(t)].then(func(n any) any {
		if huge, ok := n.(*big.Int); ok {
			f, _ := huge.Float64()
			return f / scale
		}
		return float64(n.(int64)) / scale
	})
}

func enums(t duckdb.LogicalType) decoder {
	names := make([]string, duckdb.EnumDictionarySize(t))
	for i := range names {
		names[i] = duckdb.EnumDictionaryValue(t, duckdb.IdxT(i))
	}
	return integerDecoders[duckdb.EnumInternalType(t)].then(func(n any) any { return names[n.(int64)] })
}

func uuidText(n *[2]uint64) any {
	// DuckDB flips the top bit so that UUIDs sort as signed numbers.
	return uuid.UUID(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, n[1]^1<<63), n[0])).String()
}

func interval(i *duckdb.Interval) any {
	months, days, micros := duckdb.IntervalMembers(i)
	text := clock(micros)
	if days != 0 {
		text = fmt.Sprintf("%d days %s", days, text)
	}
	if months != 0 {
		text = fmt.Sprintf("%d months %s", months, text)
	}
	return strings.TrimSuffix(text, " 00:00:00")
}

func clock(micros int64) string {
	sign, perHour := "", time.Hour.Microseconds()
	hours, rest := micros/perHour, micros%perHour
	if micros < 0 {
		sign, hours, rest = "-", -hours, -rest
	}
	return fmt.Sprintf("%s%02d:%s", sign, hours, time.UnixMicro(rest).UTC().Format("04:05.999999"))
}
