package table

import (
	"encoding"
	"fmt"
	"reflect"
	"strings"
)

// Structs returns the rows as structs. A column such as session_id fills the
// field SessionID, and a field without a column stays zero.
func (t *Table) Structs[T any]() ([]T, error) {
	all := make([]T, len(t.Rows))
	for j, column := range t.Columns {
		name := strings.ReplaceAll(column.Name, "_", "")
		field, ok := reflect.TypeFor[T]().FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
		for i := 0; ok && i < len(all); i++ {
			if err := assign(reflect.ValueOf(&all[i]).Elem().FieldByIndex(field.Index), t.Rows[i][j]); err != nil {
				return nil, fmt.Errorf("column %q: %w", column.Name, err)
			}
		}
	}
	return all, nil
}

// Scan copies the values of the first row to what dests point at.
func (t *Table) Scan(dests ...any) error {
	if len(t.Rows) == 0 || len(dests) != len(t.Columns) {
		return fmt.Errorf("cannot scan %d rows of %d columns into %d values", len(t.Rows), len(t.Columns), len(dests))
	}
	for i, dest := range dests {
		if err := assign(reflect.ValueOf(dest).Elem(), t.Rows[0][i]); err != nil {
			return fmt.Errorf("column %q: %w", t.Columns[i].Name, err)
		}
	}
	return nil
}

// assign takes null for the zero value. A number fits any numeric type, and a list a slice.
func assign(dest reflect.Value, value any) error {
	source := reflect.ValueOf(value)
	items, isList := value.([]any)
	text, isText := value.(string)
	parser, parses := dest.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case value == nil:
		dest.SetZero()
	case source.Type().AssignableTo(dest.Type()):
		dest.Set(source)
	case isText && parses:
		return parser.UnmarshalText([]byte(text))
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
