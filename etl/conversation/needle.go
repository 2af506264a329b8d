package conversation

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A needle is text to find in any case, without decoding. The bits in which a
// letter's cases differ are ignored, so it finds a little more than the text.
type needle struct{ bytes, ignored []byte }

var unicodeEscape = needle{bytes: []byte(`\u`), ignored: []byte{0, 0}}

// longestNeedle takes the longest run of characters that JSON writes as they
// are, and whose cases have one length.
func longestNeedle(text []rune) (longest needle) {
	var run needle
	for _, r := range text {
		length := utf8.RuneLen(r)
		// In a message, a space or one of !:[] can stand for tags in the line.
		if r <= ' ' || strings.ContainsRune(`"\/!:[]ß`+"\uFFFD", r) ||
			utf8.RuneLen(unicode.ToLower(r)) != length || utf8.RuneLen(unicode.ToUpper(r)) != length {
			run = needle{}
			continue
		}
		encoded, ignored := utf8.AppendRune(nil, r), make([]byte, length)
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			// Another length means a sign such as kelvin, which nobody types for a k.
			if variant := utf8.AppendRune(nil, other); len(variant) == length {
				for i := range variant {
					ignored[i] |= variant[i] ^ encoded[i]
				}
			}
		}
		run.bytes, run.ignored = append(run.bytes, encoded...), append(run.ignored, ignored...)
		if len(run.bytes) > len(longest.bytes) {
			longest = run
		}
	}
	return longest
}

// canBeEscaped reports whether some JSON writers would spell part of n as \uXXXX.
func (n needle) canBeEscaped() bool {
	return strings.ContainsFunc(string(n.bytes), func(r rune) bool { return r > '~' || strings.ContainsRune("<>&'+=`", r) })
}

func (n needle) isIn(data []byte) bool { return n.index(data, 0) < len(data) }

// index returns where n next occurs in data, or len(data). An empty needle is anywhere.
// It tests eight places at a time for n's first, middle and last byte.
func (n needle) index(data []byte, from int) int {
	if len(n.bytes) == 0 {
		return min(from, len(data))
	}
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	middle, last := len(n.bytes)/2, len(n.bytes)-1
	want0, care0 := ones*uint64(n.bytes[0]), ones*uint64(^n.ignored[0])
	want1, care1 := ones*uint64(n.bytes[middle]), ones*uint64(^n.ignored[middle])
	want2, care2 := ones*uint64(n.bytes[last]), ones*uint64(^n.ignored[last])
	at := from
	for ; at+last+8 <= len(data); at += 8 {
		differences := (binary.LittleEndian.Uint64(data[at:at+8])^want0)&care0 |
			(binary.LittleEndian.Uint64(data[at+middle:at+middle+8])^want1)&care1 |
			(binary.LittleEndian.Uint64(data[at+last:at+last+8])^want2)&care2
		for zeros := (differences - ones) &^ differences & highBits; zeros != 0; zeros &= zeros - 1 {
			if place := at + bits.TrailingZeros64(zeros)/8; n.begins(data[place:]) {
				return place
			}
		}
	}
	for ; at+last < len(data); at++ {
		if n.begins(data[at:]) {
			return at
		}
	}
	return len(data)
}

func (n needle) begins(data []byte) bool {
	for i, b := range n.bytes {
		if (data[i]^b)&^n.ignored[i] != 0 {
			return false
		}
	}
	return true
}
