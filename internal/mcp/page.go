package mcp

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
)

// pageBytes stays below the size at which Claude Code warns of a result.
const pageBytes = 20_000

// errFull stops whatever writes to a page. It is no failure.
var errFull = errors.New("the page is full")

// A page is the text of a result. Its body is cut to size, and its notes never are.
type page struct {
	body          []byte
	isFull, isCut bool
	// earlierPages are still to be passed over.
	earlierPages int
	// narrowing says how to ask for less, if the body is cut.
	narrowing string
	notes     []string
}

func (p *page) Write(text []byte) (int, error) {
	if p.isFull {
		return 0, errFull
	}
	p.body = append(p.body, text...)
	for len(p.body) > pageBytes && p.earlierPages > 0 {
		p.body = p.body[p.end():]
		p.earlierPages--
	}
	if len(p.body) > pageBytes {
		p.body, p.isFull, p.isCut = p.body[:p.end()], true, true
		return 0, errFull
	}
	return len(text), nil
}

// end is where to cut a body that is too long. Half a row would pass for a
// whole one, but part of a very long line is better than none.
func (p *page) end() int {
	if end := bytes.LastIndexByte(p.body[:pageBytes], '\n'); end > pageBytes/2 {
		return end + 1
	}
	end := pageBytes
	for end > pageBytes-utf8.UTFMax && !utf8.RuneStart(p.body[end]) {
		end--
	}
	return end
}

func (p *page) printf(format string, args ...any) { _, _ = fmt.Fprintf(p, format+"\n", args...) }

func (p *page) note(sentences ...string) { p.notes = append(p.notes, sentences...) }

// noteArchive says what the archive lacks. The session that asks is seldom all in it.
func (p *page) noteArchive(state ask.ArchiveState) {
	p.note(notice.Warnings(state)...)
	if age := time.Since(state.SnapshotAt); !state.SnapshotAt.IsZero() && age >= time.Minute {
		p.note("The last " + render.Age(age) + " of work may be missing: `cclake snapshot` adds it.")
	}
}

func (p *page) String() string {
	body, notes := strings.TrimRight(string(p.body), "\n"), p.notes
	if p.earlierPages > 0 {
		return "The text ends before this page."
	}
	if p.isCut {
		notes = slices.Insert(notes, 0, strings.TrimSpace("Cut here: there is more. "+p.narrowing))
	}
	return strings.Trim(render.Text(body)+"\n\n"+render.Line(strings.Join(notes, " ")), "\n")
}
