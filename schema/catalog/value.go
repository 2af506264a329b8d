package catalog

import (
	"math/big"
	"time"
)

// Kind is the sort of value that a column holds. Any value may also be nil, and
// a day or a time may be the string "infinity" or "-infinity".
type Kind int

// The kinds, with the Go types of their values.
const (
	KindText    Kind = iota // string; also enums, UUIDs, times of day and intervals
	KindBoolean             // bool
	KindInteger             // int64, or *big.Int beyond its range
	KindNumber              // float64; also decimals
	KindDay                 // Day
	KindTime                // time.Time: in the session's zone, or in UTC for a timestamp without one
	KindBytes               // []byte
	KindJSON                // json.RawMessage
	KindList                // []any; a map is a list of key and value
	KindStruct              // []Field
)

// IsNumeric reports whether the values are numbers, whole or not.
func (k Kind) IsNumeric() bool { return k == KindInteger || k == KindNumber }

// Float returns a value of a numeric kind as a float64.
func Float(value any) (f float64, isNumber bool) {
	switch v := value.(type) {
	case int64:
		return float64(v), true
	case *big.Int:
		f, _ = v.Float64()
		return f, true
	case float64:
		return v, true
	}
	return 0, false
}

// Field is a member of a struct.
type Field struct {
	Name  string
	Value any
}

// Day is a date, held as its midnight in UTC.
type Day time.Time

// DayOf returns the date of t in t's zone.
func DayOf(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
}

func (d Day) String() string { return time.Time(d).Format(time.DateOnly) }
