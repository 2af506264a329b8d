package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/cclake/cclake/schema/catalog"
)

// writeJSON prints an array of objects, one to a line.
func writeJSON(out *bufio.Writer, r *result) error {
	fields := make([]catalog.Field, len(r.columns))
	for i, column := range r.columns {
		// A repeated key would hide a column from most readers.
		name := column.Name
		for n := 1; slices.ContainsFunc(fields[:i], func(f catalog.Field) bool { return f.Name == name }); n++ {
			name = fmt.Sprintf("%s_%d", column.Name, n)
		}
		fields[i].Name = name
	}
	var line []byte
	before, end := "[\n", "[]\n"
	for row := range r.all {
		for i, value := range row {
			fields[i].Value = value
		}
		line = appendJSON(append(line[:0], before...), fields)
		if _, err := out.Write(line); err != nil {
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

func appendJSON(b []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return append(b, "null"...)
	case bool, int64, *big.Int:
		return fmt.Append(b, v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return append(b, "null"...)
		}
		return strconv.AppendFloat(b, v, floatFormat(v), -1, 64)
	case json.RawMessage:
		if compact := bytes.NewBuffer(b); json.Compact(compact, v) == nil {
			return compact.Bytes()
		}
	case []any:
		b = append(b, '[')
		for _, item := range v {
			b = append(appendJSON(b, item), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), ']')
	case []catalog.Field:
		b = append(b, '{')
		for _, field := range v {
			b = append(appendJSONString(b, field.Name), ':')
			b = append(appendJSON(b, field.Value), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), '}')
	}
	return appendJSONString(b, exact(value))
}

func appendJSONString(b []byte, text string) []byte {
	buffer := bytes.NewBuffer(b)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}
