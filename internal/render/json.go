package render

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"io"
	"slices"

	"github.com/cclake/cclake/internal/table"
)

// writeJSON prints an array of objects, one to a line.
func writeJSON(out *bufio.Writer, r *result) error {
	fields := make([]table.Field, len(r.columns))
	for i, column := range r.columns {
		// A repeated key would hide a column from most readers.
		name := column.Name
		for n := 1; slices.ContainsFunc(fields[:i], func(f table.Field) bool { return f.Name == name }); n++ {
			name = fmt.Sprintf("%s_%d", column.Name, n)
		}
		fields[i].Name = name
	}
	var line bytes.Buffer
	encoder := newEncoder(&line)
	before, end := "[\n", "[]\n"
	for row := range r.all {
		for i, value := range row {
			fields[i].Value = value
		}
		line.Reset()
		line.WriteString(before)
		if err := encode(encoder, fields); err != nil {
			return err
		}
		if _, err := out.Write(bytes.TrimSuffix(line.Bytes(), []byte("\n"))); err != nil {
			return err
		}
		before, end = ",\n", "\n]\n"
	}
	if err := r.rest.Err(); err != nil {
		return err // the array stays open, so that no reader takes it for whole
	}
	_, err := out.WriteString(end)
	return err
}

// newEncoder passes on what a transcript holds, whatever it is.
func newEncoder(w io.Writer) *jsontext.Encoder {
	return jsontext.NewEncoder(w,
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true), jsontext.EscapeForJS(true))
}

func encode(e *jsontext.Encoder, value any) error {
	switch v := value.(type) {
	case nil:
		return e.WriteToken(jsontext.Null)
	case bool:
		return e.WriteToken(jsontext.Bool(v))
	case int64, float64, table.Decimal:
		return e.WriteValue(jsontext.Value(cmp.Or(exact(v), "null")))
	case jsontext.Value:
		if e.WriteValue(v) == nil { // DuckDB also takes NaN and trailing commas for JSON
			return nil
		}
	case []any:
		err := e.WriteToken(jsontext.BeginArray)
		for _, item := range v {
			err = cmp.Or(err, encode(e, item))
		}
		return cmp.Or(err, e.WriteToken(jsontext.EndArray))
	case []table.Field:
		err := e.WriteToken(jsontext.BeginObject)
		for _, field := range v {
			err = cmp.Or(err, encode(e, field.Name), encode(e, field.Value))
		}
		return cmp.Or(err, e.WriteToken(jsontext.EndObject))
	}
	return e.WriteToken(jsontext.String(exact(value)))
}
