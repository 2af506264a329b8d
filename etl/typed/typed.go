// Package typed reads what people type and save, alike wherever they do it.
package typed

import (
	"errors"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder reads a file as editors save it: UTF-8, or what its byte order mark says.
func Decoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }

// Text is what Decoder makes of a whole file.
func Text(data []byte) string {
	text, _, _ := transform.Bytes(Decoder(), data) // the decoders replace what is invalid
	return string(text)
}

// DayLayouts are those of a day with its whole year first, which has one reading.
var DayLayouts = []string{"2006-1-2", "20060102", "2006/1/2", "2006.1.2", "2006年1月2日"}

// BeginsWithDots reports whether a path's first element is . or ..
func BeginsWithDots(path string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(path), "/")
	return first == "." || first == ".."
}

var thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)

// Number reads numbers as tables print them and as people say them: 7,500 and 7.5k.
func Number(text string) (float64, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if thousands.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	n, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6").Replace(text), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, errors.New("want a number, such as 0.5 or 20k")
	}
	return n, nil
}
