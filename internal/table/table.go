// Package table holds results as plain data: columns, their kinds, and rows.
//
// A value is nil, a bool, an int64, a float64, a Decimal, a string, a Day, a
// time.Time, []byte, a jsontext.Value, a list as []any, or a struct as []Field.
// A map is a list of structs. An infinite day or time is a string.
package table

import (
	"encoding/json/jsontext"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Kind is the sort of value that a column holds.
type Kind int

// The kinds that matter to a reader of the whole column.
const (
	KindOther Kind = iota
	KindInteger
	KindNumber
	KindDay
	KindTime
	KindJSON
)

// IsNumeric reports whether the values are numbers, whole or not.
func (k Kind) IsNumeric() bool { return k == KindInteger || k == KindNumber }

// Column describes a column of a result.
type Column struct {
	Name string
	Kind Kind
}

// Index returns the place of the named column, or -1.
func Index(columns []Column, name string) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.Name == name })
}

// Rows is a result that is read once, a row at a time.
type Rows interface {
	Columns() []Column
	// Next moves to the next row. When it returns false, Err says if the rows ended early.
	Next() bool
	// Values returns the current row, which the caller may keep.
	Values() []any
	Err() error
}

// Table is a whole result in memory.
type Table struct {
	Columns []Column
	Rows    [][]any
}

// Collect reads the rest of the rows.
func Collect(rows Rows) (*Table, error) {
	t := &Table{Columns: rows.Columns()}
	for rows.Next() {
		t.Rows = append(t.Rows, rows.Values())
	}
	return t, rows.Err()
}

// Head reads rows until it has so many, or so many bytes of text. With hasMore,
// the current row is the first that it left out.
func Head(rows Rows, most, mostBytes int) (t *Table, hasMore bool, err error) {
	t = &Table{Columns: rows.Columns()}
	for size := 0; rows.Next(); {
		if len(t.Rows) == most || size >= mostBytes {
			return t, true, nil
		}
		t.Rows = append(t.Rows, rows.Values())
		size += sizeOf(rows.Values())
	}
	return t, false, rows.Err()
}

func sizeOf(value any) (size int) {
	switch v := value.(type) {
	case string:
		return len(v)
	case jsontext.Value:
		return len(v)
	case []byte:
		return len(v)
	case []any:
		for _, item := range v {
			size += sizeOf(item)
		}
	}
	return size
}

// Stream returns the table's rows.
func (t *Table) Stream() Rows {
	rest := t.Rows
	return Pull(t.Columns, func() (row []any, ok bool) {
		if len(rest) > 0 {
			row, rest, ok = rest[0], rest[1:], true
		}
		return row, ok
	})
}

// Pull returns the rows that next makes.
func Pull(columns []Column, next func() ([]any, bool)) Rows {
	return &pulled{columns: columns, next: next}
}

type pulled struct {
	columns []Column
	next    func() ([]any, bool)
	row     []any
}

func (p *pulled) Columns() []Column { return p.columns }
func (p *pulled) Values() []any     { return p.row }
func (p *pulled) Err() error        { return nil }

func (p *pulled) Next() (ok bool) {
	p.row, ok = p.next()
	return ok
}

// Watch returns the same rows, and shows see each as it is read.
func Watch(rows Rows, see func(row []any)) Rows { return watched{rows, see} }

type watched struct {
	Rows
	see func([]any)
}

func (w watched) Next() bool {
	ok := w.Rows.Next()
	if ok {
		w.see(w.Values())
	}
	return ok
}

// Decimal is the digits of a number that neither an int64 nor a float64 holds exactly.
type Decimal string

// ParseNumber returns the value that plain decimal digits stand for, without rounding.
func ParseNumber(digits string) any {
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return n
	}
	if !strings.Contains(digits, ".") {
		return Decimal(digits)
	}
	digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	if f, _ := strconv.ParseFloat(digits, 64); strconv.FormatFloat(f, 'f', -1, 64) == digits {
		return f
	}
	return Decimal(digits)
}

// Float returns a number as a float64.
func Float(value any) (f float64, isNumber bool) {
	switch v := value.(type) {
	case int64:
		return float64(v), true
	case Decimal:
		f, _ = strconv.ParseFloat(string(v), 64)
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

// OrNull makes an empty text a null value.
func OrNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// MarshalText writes the day as String does.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }
