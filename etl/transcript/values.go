package transcript

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/valyala/fastjson"
	"github.com/valyala/fastjson/fastfloat"
)

// maxLabelBytes bounds a name, path or title in the typed tables.
const maxLabelBytes = 4096

// textOf returns a value as text fit for Parquet, or "" if it is no string.
// One invalid byte in a string column would fail every query on it.
func textOf(value *fastjson.Value) string { return label(value.GetStringBytes()) }

func label(text []byte) string {
	if text = text[:min(len(text), maxLabelBytes)]; utf8.Valid(text) {
		return string(text)
	}
	return strings.ToValidUTF8(string(text), "\ufffd")
}

// labels keeps one copy of each of the short texts that repeat on every line.
type labels map[string]string

func (l labels) of(value *fastjson.Value) string {
	text := value.GetStringBytes()
	if len(text) == 0 {
		return ""
	}
	known, ok := l[string(text)]
	if !ok {
		known = label(text)
		l[string(text)] = known
	}
	return known
}

func is(value *fastjson.Value, text string) bool { return string(value.GetStringBytes()) == text }

func isType(value *fastjson.Value, want fastjson.Type) bool {
	return value != nil && value.Type() == want
}

// numberOf reads a number, also one in quotes. Anything else is zero.
func numberOf(value *fastjson.Value) float64 {
	number := value.GetFloat64()
	if text := value.GetStringBytes(); text != nil {
		number = fastfloat.ParseBestEffort(strings.TrimSpace(string(text)))
	}
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return number
}

// countOf reads a count. One that is negative, or so large that sums of it
// could overflow, is no count.
func countOf(value *fastjson.Value) int64 {
	if number := numberOf(value); number > 0 && number < 1e12 {
		return int64(number)
	}
	return 0
}

// timeOf reads RFC 3339 or Unix time. Anything else is the zero time.
func timeOf(value *fastjson.Value) time.Time {
	var at time.Time
	text := value.GetStringBytes()
	if text == nil || at.UnmarshalText(text) != nil {
		at = looseTime(value)
	}
	if at.Unix() <= 0 || at.Unix() > 1e10 {
		return time.Time{}
	}
	return at
}

func looseTime(value *fastjson.Value) time.Time {
	if value == nil {
		return time.Time{}
	}
	if number := numberOf(value); number > 1e11 {
		return time.UnixMilli(int64(number))
	} else if number > 0 {
		return time.Unix(int64(number), 0)
	}
	text := strings.Replace(textOf(value), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "Z0700", "Z07", ""} {
		if at, err := time.Parse("2006-01-02T15:04:05"+zone, text); err == nil {
			return at
		}
	}
	return time.Time{}
}

func (s *Size) add(text []byte) {
	s.Chars += int64(countChars(text))
	s.Bytes += int64(len(text))
}

// countChars is utf8.RuneCount, but passes over ASCII eight bytes at a time.
func countChars(text []byte) (chars int) {
	const highBits = 0x8080808080808080
	for len(text) > 0 {
		if len(text) >= 8 && binary.LittleEndian.Uint64(text)&highBits == 0 {
			chars, text = chars+8, text[8:]
		} else {
			_, size := utf8.DecodeRune(text)
			chars, text = chars+1, text[size:]
		}
	}
	return chars
}

// eachText visits the text in content: a string, or a list of strings or blocks.
func eachText(content *fastjson.Value, visit func([]byte)) {
	if text := content.GetStringBytes(); text != nil {
		visit(text)
	}
	for _, block := range content.GetArray() {
		for _, value := range []*fastjson.Value{block, block.Get("text"), block.Get("content")} {
			if text := value.GetStringBytes(); text != nil {
				visit(text)
				break
			}
		}
	}
}

func sizeOf(content *fastjson.Value) (size Size) {
	eachText(content, size.add)
	return size
}

func (k Key) hex() string { return strconv.FormatUint(uint64(k), 16) }
