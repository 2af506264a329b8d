package catalog

import (
	"context"
	"errors"
	"fmt"
	"reflect"
)

var errNoRows = errors.New("the query gave no rows")

// Scan copies the current row to what dests point at. Null is the zero value,
// a number fits any numeric type, and a list fits a slice.
func (r *Rows) Scan(dests ...any) error {
	if len(dests) != len(r.row) {
		return fmt.Errorf("cannot scan %d columns into %d values", len(r.row), len(dests))
	}
	for i, dest := range dests {
		if err := assign(reflect.ValueOf(dest).Elem(), r.row[i]); err != nil {
			return fmt.Errorf("column %q: %w", r.columns[i].Name, err)
		}
	}
	return nil
}

func assign(dest reflect.Value, value any) error {
	source := reflect.ValueOf(value)
	items, isList := value.([]any)
	switch {
	case value == nil:
		dest.SetZero()
	case source.Type().AssignableTo(dest.Type()):
		dest.Set(source)
	case dest.Kind() == reflect.Pointer:
		dest.Set(reflect.New(dest.Type().Elem()))
		return assign(dest.Elem(), value)
	case isList && dest.Kind() == reflect.Slice:
		dest.Set(reflect.MakeSlice(dest.Type(), len(items), len(items)))
		for i, item := range items {
			if err := assign(dest.Index(i), item); err != nil {
				return err
			}
		}
	case source.CanConvert(dest.Type()) && (!source.CanInt() || dest.Kind() != reflect.String):
		dest.Set(source.Convert(dest.Type()))
	default:
		return fmt.Errorf("cannot scan %T into %s", value, dest.Type())
	}
	return nil
}

// Row is the first row of a query.
type Row struct {
	rows *Rows
	err  error
}

// QueryRow runs a query whose first row is all that matters.
func (db *DB) QueryRow(ctx context.Context, sql string, args ...any) Row {
	rows, err := db.Query(ctx, sql, args...)
	if err != nil {
		return Row{err: err}
	}
	defer rows.Close()
	if !rows.Next() && rows.Err() == nil {
		return Row{err: errNoRows}
	}
	return Row{rows, rows.Err()}
}

// Scan is like that of Rows, and returns the query's error if it had one.
func (r Row) Scan(dests ...any) error {
	if r.err != nil {
		return r.err
	}
	return r.rows.Scan(dests...)
}

// Table is a whole result in memory.
type Table struct {
	Columns []Column
	Rows    [][]any
}

// Table runs a query with a small result and returns all of it.
func (db *DB) Table(ctx context.Context, sql string, args ...any) (*Table, error) {
	rows, err := db.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return rows.Table()
}

// Table reads the rest of the rows.
func (r *Rows) Table() (*Table, error) {
	table := &Table{Columns: r.columns}
	for r.Next() {
		table.Rows = append(table.Rows, r.row)
	}
	return table, r.err
}
