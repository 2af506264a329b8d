package redact

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Readings yields text, and then what is left each time its JSON escapes are
// undone: a transcript can quote JSON that quotes JSON.
func Readings(text []byte) iter.Seq[[]byte] {
	const deepest = 4
	return func(yield func([]byte) bool) {
		for depth := 0; yield(text) && depth < deepest && bytes.IndexByte(text, '\\') >= 0; depth++ {
			plain := unescape(text)
			if len(plain) == len(text) {
				return
			}
			text = plain
		}
	}
}

// unescape leaves a backslash that begins no escape, since text need not be JSON.
func unescape(text []byte) []byte {
	plain := make([]byte, 0, len(text))
	for {
		at := bytes.IndexByte(text, '\\')
		if at < 0 || at == len(text)-1 {
			return append(plain, text...)
		}
		plain, text = append(plain, text[:at]...), text[at:]
		if short := strings.IndexByte(`"\/bfnrt`, text[1]); short >= 0 {
			plain, text = append(plain, "\"\\/\b\f\n\r\t"[short]), text[2:]
		} else if char, size := escapedRune(text); size > 0 {
			plain, text = utf8.AppendRune(plain, char), text[size:]
		} else {
			plain, text = append(plain, '\\'), text[1:]
		}
	}
}

// escapedRune reads \uXXXX, or a surrogate pair of them. The size is 0 if there is none.
func escapedRune(text []byte) (char rune, size int) {
	unit := func(at int) (rune, bool) {
		if len(text) < at+6 || text[at] != '\\' || text[at+1] != 'u' {
			return 0, false
		}
		code, err := strconv.ParseUint(string(text[at+2:at+6]), 16, 16)
		return rune(code), err == nil
	}
	first, ok := unit(0)
	if !ok {
		return 0, 0
	}
	second, _ := unit(6)
	if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
		return pair, 12
	}
	return first, 6
}
