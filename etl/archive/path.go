package archive

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// EscapePath makes a file name fit for a Parquet string, which must be valid
// UTF-8: each invalid byte becomes NUL, which no name holds, and two hex digits.
func EscapePath(path string) string {
	if utf8.ValidString(path) {
		return path
	}
	var escaped strings.Builder
	for path != "" {
		char, size := utf8.DecodeRuneInString(path)
		if char == utf8.RuneError && size == 1 {
			fmt.Fprintf(&escaped, "\x00%02x", path[0])
		} else {
			escaped.WriteRune(char)
		}
		path = path[size:]
	}
	return escaped.String()
}

var escapedByte = regexp.MustCompile(`\x00[89a-f][0-9a-f]`)

// UnescapePath undoes EscapePath.
func UnescapePath(path string) string {
	return escapedByte.ReplaceAllStringFunc(path, func(escape string) string {
		original, _ := hex.DecodeString(escape[1:])
		return string(original)
	})
}
