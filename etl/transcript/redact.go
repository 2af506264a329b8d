package transcript

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fastjson"
)

// Redactor erases the text of lines and keeps their numbers.
type Redactor struct {
	parser  Parser
	allowed rule
	markup  *regexp.Regexp
}

// NewRedactor returns a redactor, which one goroutine may use at a time.
func NewRedactor() *Redactor {
	return &Redactor{allowed: allowed(), markup: regexp.MustCompile(markup)}
}

// Line redacts a line in place. It keeps its length, and every text in it
// keeps its length in bytes and in characters. A second call changes nothing.
func (r *Redactor) Line(line []byte) {
	body := bytes.TrimSuffix(line, []byte{'\n'})
	var records [][]byte
	problem := r.parser.Records(body, func(record *fastjson.Value) {
		records = append(records, r.appendValue(nil, record, r.allowed))
	})
	kept := bytes.Join(records, nil)
	if len(kept) > len(body) || len(kept) == 0 && problem != NoProblem {
		Fill(body)
		return
	}
	padding := bytes.Repeat([]byte{' '}, len(body)-len(kept))
	if problem != NoProblem {
		copy(padding, "x") // so that the line still counts as torn
	}
	copy(body, append(kept, padding...))
}

func (r *Redactor) appendValue(out []byte, value *fastjson.Value, by rule) []byte {
	if by.keep {
		// Marshalled before Type is asked, a string keeps its escapes as they were.
		if kept := value.MarshalTo(out); kept[len(out)] != '{' && kept[len(out)] != '[' {
			return kept
		}
	}
	switch value.Type() {
	case fastjson.TypeObject:
		if by.onlyIf != "" && !value.GetBool(by.onlyIf) {
			by = rule{}
		}
		return r.appendObject(out, value.GetObject(), by)
	case fastjson.TypeArray:
		out = append(out, '[')
		for _, element := range value.GetArray() {
			out = append(r.appendValue(out, element, rule{keep: by.keepEach, fields: by.fields}), ',')
		}
		return append(bytes.TrimSuffix(out, []byte{','}), ']')
	case fastjson.TypeString:
		return r.appendFiller(out, value.GetStringBytes(), by.keepTags)
	case fastjson.TypeNumber:
		return append(out, '0')
	default:
		return value.MarshalTo(out)
	}
}

// isPlainName matches a model's id, and nothing that JSON must escape.
var isPlainName = regexp.MustCompile(`^[\w.:/@\[\]-]+$`)

func (r *Redactor) appendObject(out []byte, fields *fastjson.Object, by rule) []byte {
	out = append(out, '{')
	fields.Visit(func(key []byte, value *fastjson.Value) {
		inner, isKnown := by.fields[string(key)]
		if by.anyField != nil && isPlainName.Match(key) {
			inner, isKnown = *by.anyField, true
		}
		if isKnown {
			out = append(append(append(out, '"'), key...), '"')
		} else {
			out = r.appendFiller(out, key, false) // a key can be text too: a path, a question
		}
		out = append(r.appendValue(append(out, ':'), value, inner), ',')
	})
	return append(bytes.TrimSuffix(out, []byte{','}), '}')
}

func (r *Redactor) appendFiller(out, text []byte, keepTags bool) []byte {
	out = append(append(out, '"'), text...)
	filler := out[len(out)-len(text):]
	fillChars(filler, false)
	if keepTags {
		for _, tag := range r.markup.FindAllIndex(text, -1) {
			copy(filler[tag[0]:], text[tag[0]:tag[1]])
		}
	}
	return append(out, '"')
}

// Fill replaces text with filler, in place, and leaves its line ends.
func Fill(text []byte) { fillChars(text, true) }

// fillers has a character of each length in UTF-8.
var fillers = [...]string{1: "x", 2: "×", 3: "✕", 4: "𝑥"}

// Fillers are the characters of erased text.
var Fillers = strings.Join(fillers[:], "")

var filled = regexp.MustCompile(`^(?:[` + Fillers + `\s!]|<[^>]*>|<teammate-message)*$`)

// IsFiller reports whether a message's text is all that redaction leaves of one.
func IsFiller(text []byte) bool { return filled.Match(text) }

func fillChars(text []byte, keepLineEnds bool) {
	for len(text) > 0 {
		_, size := utf8.DecodeRune(text)
		if !keepLineEnds || text[0] != '\n' {
			copy(text, fillers[size])
		}
		text = text[size:]
	}
}
