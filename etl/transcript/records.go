package transcript

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/valyala/fastjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLineBytes is the length past which a line is archived but not read.
const MaxLineBytes = 128 << 20

// Problem says why a line, or a part of it, could not be read.
type Problem string

// The problems of a line.
const (
	NoProblem Problem = ""
	NotJSON   Problem = "not valid JSON"
	NotObject Problem = "not a JSON object"
	TooDeep   Problem = "nested deeper than 300 levels"
	TooLong   Problem = "longer than 128 MiB"
)

var utf8BOM = []byte("\ufeff")

// IsUTF16 reports whether an editor has saved the piece's file as UTF-16. Only
// a file's first bytes can say so: further on, the same bytes are damage.
func (p Piece) IsUTF16() bool {
	return p.Offset == 0 && (bytes.HasPrefix(p.Data, []byte{0xff, 0xfe}) || bytes.HasPrefix(p.Data, []byte{0xfe, 0xff}))
}

// Text returns the piece as UTF-8: a copy if IsUTF16, and else Data itself.
func (p Piece) Text() []byte {
	if !p.IsUTF16() {
		return p.Data
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), p.Data)
	return decoded
}

// Parser finds the records in lines. The zero value is ready.
type Parser struct{ scanner fastjson.Scanner }

// Records calls visit with each JSON object on a line; it is valid until visit
// returns. A line usually has one, but may have two, or one after the torn
// remains of another. The problem is that of whatever was passed over.
func (p *Parser) Records(line []byte, visit func(*fastjson.Value)) Problem {
	line = bytes.TrimPrefix(line, utf8BOM)
	problem := p.scan(line, visit)
	if problem == NotJSON {
		if start := lastRecord(line); start > 0 {
			p.scan(line[start:], visit)
		}
	}
	if len(line) > 1<<24 {
		p.scanner = fastjson.Scanner{} // let go of its copy
	}
	return problem
}

func (p *Parser) scan(line []byte, visit func(*fastjson.Value)) (problem Problem) {
	for p.scanner.InitBytes(line); p.scanner.Next(); {
		if record := p.scanner.Value(); record.Type() == fastjson.TypeObject {
			visit(record)
		} else {
			problem = NotObject
		}
	}
	switch err := p.scanner.Error(); {
	case err == nil:
		return problem
	case strings.Contains(err.Error(), "too big depth"):
		return TooDeep
	}
	return NotJSON
}

// lastRecord returns where a whole record begins that runs to the end of the
// line, or -1. A crash leaves a line without its end, and the next record is
// then appended to it.
func lastRecord(line []byte) int {
	const maxAttempts = 5000
	if !bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")) {
		return -1
	}
	start := 0
	for range maxAttempts {
		next := bytes.Index(line[start+1:], []byte(`{"`))
		if next < 0 {
			break
		}
		start += 1 + next
		// What is torn right after a nested object ends in valid JSON too.
		if rest := line[start:]; json.Valid(rest) && fastjson.Exists(rest, "type") &&
			(fastjson.Exists(rest, "sessionId") || fastjson.Exists(rest, "leafUuid")) {
			return start
		}
	}
	return -1
}
