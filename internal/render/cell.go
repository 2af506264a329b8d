package render

import (
	"encoding/json/jsontext"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// MinuteLayout is how a time is written for a person.
const MinuteLayout = "2006-01-02 15:04"

// Cell formats one value of the named column for a person, as one line of
// plain text. Null is "".
func Cell(name string, value any) string {
	return Formatter(queries.StyleOf(name).Unit, []any{value})(value)
}

// Formatter is Cell for a whole column: numbers get the decimals that suit values.
func Formatter(unit queries.Unit, values []any) func(value any) string {
	number := numberFormat(unit, values)
	return func(value any) string {
		switch v := value.(type) {
		case int64, table.Decimal, float64:
			return number(v)
		case bool:
			if v {
				return "yes"
			}
			return "no"
		case time.Time:
			return v.Format(MinuteLayout)
		case []any:
			items := make([]string, len(v))
			for i, item := range v {
				items[i] = exact(item)
			}
			return Line(strings.Join(items, ", "))
		}
		return Line(exact(value))
	}
}

// exact writes a value for a program: unrounded, and "" for null.
func exact(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case jsontext.Value:
		return string(v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return ""
		}
		return string(jsontext.AppendFloat(nil, v, 64))
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case []byte:
		quoted := strconv.Quote(string(v))
		return quoted[1 : len(quoted)-1]
	case []any, []table.Field:
		var text strings.Builder
		_ = encode(newEncoder(&text), v) // a builder takes all
		return strings.TrimSuffix(text.String(), "\n")
	}
	return fmt.Sprint(value)
}
