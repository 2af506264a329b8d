// Package userinput reads what people type and save, alike wherever they do it.
package userinput

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder reads a file as editors save it: UTF-8, or what its byte order mark says.
func Decoder() transform.Transformer { return unicode.BOMOverride(unicode.UTF8.NewDecoder()) }

// MostBytes is the size of the largest file of settings, prices or SQL that is read.
const MostBytes = 1 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text is what Decoder makes of a whole file, with plain line ends.
func Text(data []byte) string {
	text, _, _ := transform.Bytes(Decoder(), data) // the decoders replace what is invalid
	return lineEnds.Replace(string(text))
}

// ReadFile returns the Text of a file of up to MostBytes.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MostBytes+1))
	if len(data) > MostBytes {
		return "", fmt.Errorf("%s is larger than 1 MiB, which is the limit for such a file", path)
	}
	return Text(data), err
}

// Quote is strconv.Quote for what may be a path of Windows: a backslash stays single, as it was typed.
func Quote(text string) string { return strings.ReplaceAll(strconv.Quote(text), `\\`, `\`) }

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
