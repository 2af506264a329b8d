package conversation

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

// asciiJSON writes a string as Python does, with \uXXXX for all but ASCII.
func asciiJSON(text string) string {
	quoted, _ := json.Marshal(text)
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(string(quoted))) {
		if unit < 0x80 {
			out.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// The shortcuts must find exactly what the regular expression alone finds.
func TestShortcutsLoseNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune("aAbBkK <\"\\/\nßẞéÉрРσςΣ語🙂")
	word := func(length int) string {
		runes := make([]rune, length)
		for i := range runes {
			runes[i] = letters[random.IntN(len(letters))]
		}
		return string(runes)
	}
	quoted := func() string { return regexp.QuoteMeta(word(1 + random.IntN(2))) }
	matches := 0
	for i := range 4000 {
		source, isRegexp := word(1+random.IntN(3)), i%2 == 0
		if isRegexp {
			source = fmt.Sprintf("%s(%s|%s)%s", quoted(), quoted(), quoted(), []string{"", "?", "+", "{0,2}", "|a$"}[random.IntN(5)])
		}
		pattern, err := Compile(source, isRegexp)
		if err != nil {
			continue // only spaces
		}
		text := word(random.IntN(900))
		want := pattern.regexp.MatchString(text)
		if got := pattern.find([]byte(text)) != nil; got != want {
			t.Fatalf("%q in %q: found %v, want %v", source, text, got, want)
		}
		if !want {
			continue
		}
		matches++
		plain, _ := json.Marshal(text)
		lines := []string{string(plain) + "\n", asciiJSON(text)}
		visits := 0
		pattern.candidateLines([]byte("0\n"+lines[0]+lines[1]), func(line []byte, offset int) {
			if offset == 2 && string(line) == lines[0] || offset == 2+len(lines[0]) && string(line) == lines[1] {
				visits++
			}
		})
		if visits != 2 {
			t.Fatalf("%q: %d of the lines %q were candidates", source, visits, lines)
		}
	}
	if matches < 1000 {
		t.Errorf("only %d cases matched", matches)
	}
}
