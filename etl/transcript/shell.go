package transcript

import (
	"bytes"
	"strings"
)

// shellWords cuts a command into words, knowing just enough of a shell to keep
// what is quoted or substituted in one piece.
type shellWords struct{ rest []byte }

// next returns the next word, or nothing at an operator or the end of a line.
func (w *shellWords) next() []byte {
	w.skipBlanks()
	var closers []byte // of the quotes and brackets that are open
	end := 0
	for ; end < len(w.rest); end++ {
		char, closer := w.rest[end], byte(0)
		if len(closers) > 0 {
			closer = closers[len(closers)-1]
		}
		switch {
		case closer != 0 && char == closer:
			closers = closers[:len(closers)-1]
		case closer == '\'':
		case char == '\\':
			end++
		case char == '(' && (closer != '"' || w.rest[end-1] == '$'):
			closers = append(closers, ')')
		case char == '{' && end > 0 && w.rest[end-1] == '$':
			closers = append(closers, '}')
		case char == '`', closer != '"' && (char == '"' || char == '\''):
			closers = append(closers, char)
		case char == '&' && (end > 0 && w.rest[end-1] == '>' || hasAnyPrefix(w.rest[end:], "&>")): // a redirection
		case closer == 0 && strings.IndexByte(" \t\r\n;&|)", char) >= 0:
			word := w.rest[:end]
			w.rest = w.rest[max(end, 1):] // an operator after a word is left for the next call
			return word
		}
	}
	word := w.rest
	w.rest = nil
	return word
}

// skipBlanks also passes over a comment, and the bracket that opens a group.
func (w *shellWords) skipBlanks() {
	for {
		w.rest = bytes.TrimLeft(w.rest, " \t\r({")
		rest, isContinued := bytes.CutPrefix(w.rest, []byte("\\\n"))
		if !isContinued {
			break
		}
		w.rest = rest
	}
	if hasAnyPrefix(w.rest, "#") {
		comment, _, _ := bytes.Cut(w.rest, []byte{'\n'})
		w.rest = w.rest[len(comment):]
	}
}

// skipCommand passes over the words up to the next operator.
func (w *shellWords) skipCommand() {
	for len(w.next()) > 0 {
	}
}
