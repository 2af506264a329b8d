package conversation

/*
#include <stdint.h>
#include <string.h>

// In C for its vectors, which every 64-bit processor has and Go cannot yet use.
typedef uint8_t block __attribute__((vector_size(16)));

static block differences(const uint8_t *data, uint8_t byte, uint8_t ignored) {
	block loaded;
	memcpy(&loaded, data, sizeof loaded);
	return (loaded ^ byte) & (uint8_t)~ignored;
}

static int begins(const uint8_t *data, const uint8_t *bytes, const uint8_t *ignored, size_t length) {
	for (size_t i = 0; i < length; i++)
		if ((data[i] ^ bytes[i]) & ~ignored[i]) return 0;
	return 1;
}

// find tests sixteen places at a time for the needle's first, middle and last byte.
static size_t find(const uint8_t *data, size_t size, const uint8_t *bytes, const uint8_t *ignored, size_t length) {
	size_t middle = length / 2, last = length - 1, at = 0;
	for (; at + last + sizeof(block) <= size; at += sizeof(block)) {
		block fits = (block)((differences(data + at, bytes[0], ignored[0]) |
			differences(data + at + middle, bytes[middle], ignored[middle]) |
			differences(data + at + last, bytes[last], ignored[last])) == 0);
		uint64_t halves[2];
		memcpy(halves, &fits, sizeof halves);
		if (!(halves[0] | halves[1])) continue;
		for (size_t i = 0; i < sizeof(block); i++)
			if (fits[i] && begins(data + at + i, bytes, ignored, length)) return at + i;
	}
	for (; at + last < size; at++)
		if (begins(data + at, bytes, ignored, length)) return at;
	return size;
}

#cgo noescape find
#cgo nocallback find
*/
import "C"

import (
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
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

// index returns where n next occurs in data, or len(data). An empty needle is anywhere.
func (n needle) index(data []byte, from int) int {
	if from = min(from, len(data)); len(n.bytes) == 0 {
		return from
	}
	rest := data[from:]
	return from + int(C.find(cBytes(rest), C.size_t(len(rest)), cBytes(n.bytes), cBytes(n.ignored), C.size_t(len(n.bytes))))
}

func (n needle) isIn(data []byte) bool { return n.index(data, 0) < len(data) }

func cBytes(data []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(data)) }
