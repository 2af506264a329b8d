package render

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/schema/catalog"
)

// MinuteLayout is how a time is written for a person.
const MinuteLayout = "2006-01-02 15:04"

// Cell formats one value of the named column for a person, as one line of
// plain text. Null is "".
func Cell(name string, value any) string {
	return Formatter(name, []any{value})(value)
}

// Formatter is Cell for a whole column: numbers get the decimals that suit values.
func Formatter(name string, values []any) func(value any) string {
	number := numberFormat(name, values)
	return func(value any) string {
		switch v := value.(type) {
		case int64, *big.Int, float64:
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

// Heading makes a column's name into a short heading: cache_read_tokens is
// "Cache read", and started_at is "Started".
func Heading(name string) string {
	words := strings.Split(name, "_")
	isTokenClass := slices.Contains([]string{"input", "output", "cache", "context"}, words[0])
	var kept []string
	for i, word := range words {
		isFirst, isLast := i == 0, i == len(words)-1
		switch {
		case isFirst && isLast:
		case word == "usd", word == "", isFirst && word == "is", isLast && (word == "at" || word == "id"),
			word == "tokens" && isTokenClass:
			continue
		}
		kept = append(kept, word)
	}
	heading := []rune(Line(strings.Join(kept, " ")))
	if len(heading) == 0 {
		return name
	}
	return strings.ToUpper(string(heading[0])) + string(heading[1:])
}

// exact writes a value for a program: unrounded, and "" for null.
func exact(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case json.RawMessage:
		return string(v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return ""
		}
		return strconv.FormatFloat(v, floatFormat(v), -1, 64)
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case []byte:
		quoted := strconv.Quote(string(v))
		return quoted[1 : len(quoted)-1]
	case []any, []catalog.Field:
		return string(appendJSON(nil, v))
	}
	return fmt.Sprint(value)
}

// floatFormat keeps exponents for the extremes, as JavaScript does.
func floatFormat(f float64) byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return 'e'
	}
	return 'f'
}

func textSize(value any) int {
	switch v := value.(type) {
	case string:
		return len(v)
	case json.RawMessage:
		return len(v)
	case []byte:
		return len(v)
	}
	return 0
}
