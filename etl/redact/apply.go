package redact

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// eraser is what one goroutine needs to erase a row.
type eraser struct {
	*Set
	parser   transcript.Parser
	redactor *transcript.Redactor
}

var erasers = sync.Pool{New: func() any { return &eraser{redactor: transcript.NewRedactor()} }}

// Apply erases what is forgotten of a row, in place, and reports whether that
// changed it. Offsets and prefix hashes stay, so its chain still holds.
func (s *Set) Apply(row *archive.Row) (changed bool) {
	if s.IsEmpty() || row.Kind != archive.SourceBytes && row.Kind != archive.GitHistory {
		return false
	}
	e := erasers.Get().(*eraser)
	defer erasers.Put(e)
	e.Set = s
	hash, path, movedFrom := archive.HashOf(row.Data), row.Path, row.MovedFrom
	e.erase(row)
	row.Path, row.MovedFrom = string(s.secrets.fill([]byte(path))), string(s.secrets.fill([]byte(movedFrom)))
	if after := archive.HashOf(row.Data); after != hash {
		row.DataHash, row.IsRedacted = after, true
		return true
	}
	return row.Path != path || row.MovedFrom != movedFrom
}

func (e *eraser) erase(row *archive.Row) {
	var place transcript.Place
	if row.Kind == archive.SourceBytes {
		place = transcript.Locate(row.Path)
	}
	piece := transcript.Piece{Data: row.Data, Offset: row.Offset}
	text := piece.Text()
	isCovered := e.covers(row, place)
	holdsSecret := e.secrets.In(text) || piece.IsUTF16() && e.secrets.In(row.Data)
	if place.Role == transcript.Other || row.IsFragment {
		if isCovered || holdsSecret || row.IsFragment && e.forks[place.SessionID] {
			transcript.Fill(row.Data)
		}
		return
	}

	lines := slices.Collect(bytes.Lines(text))
	if place.Role == transcript.AgentMeta {
		lines = [][]byte{text}
	}
	isForgotten := slices.Repeat([]bool{isCovered}, len(lines))
	if !isCovered && len(e.sessions) > 0 {
		isForgotten = e.forgottenOf(lines, place)
	}
	isChanged := false
	for i, line := range lines {
		hasSecret := holdsSecret && e.secrets.In(line)
		if isForgotten[i] || hasSecret {
			e.redactor.Line(line)
			isChanged = true
		}
		if hasSecret {
			e.eraseInKeptFields(line)
		}
	}
	if piece.IsUTF16() && isChanged {
		encodeUTF16(row.Data, text)
	}
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// eraseInKeptFields erases secrets in a line that is redacted already, such as in
// its branch name. It takes as little as leaves valid JSON, so the counts stay.
func (e *eraser) eraseInKeptFields(line []byte) {
	for _, quoted := range jsonString.FindAll(line, -1) {
		value := quoted[1 : len(quoted)-1]
		if bytes.IndexByte(value, '\\') < 0 {
			e.secrets.fill(value)
		} else if e.secrets.In(value) {
			transcript.Fill(value)
		}
	}
	if e.secrets.In(line) {
		transcript.Fill(line)
	}
}

// encodeUTF16 puts redacted text back. Spaces make up for what it has lost.
func encodeUTF16(data, text []byte) {
	order := unicode.LittleEndian
	if data[0] == 0xfe {
		order = unicode.BigEndian
	}
	padded := slices.Concat(text, bytes.Repeat([]byte{' '}, len(data)/2))
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(padded)
	copy(data, encoded)
}

// covers reports whether all of a piece is forgotten.
func (s *Set) covers(row *archive.Row, place transcript.Place) bool {
	return s.sessions[place.SessionID] || s.files[row.Place()] || s.pieces[row.HashThrough] ||
		row.Kind == archive.SourceBytes && place.Role == transcript.Other && s.isIndexOfForgotten(row, place) ||
		slices.ContainsFunc(s.projects, func(p ForgottenProjects) bool { return p.covers(row, place) })
}

// isIndexOfForgotten reports whether a file beside the transcripts names a
// forgotten session. sessions-index.json, for one, quotes its first prompt.
func (s *Set) isIndexOfForgotten(row *archive.Row, place transcript.Place) bool {
	name := path.Base(row.Path)
	stem, _, _ := strings.Cut(name, ".")
	if s.sessions[stem] {
		return true
	}
	if row.Path != place.Folder+"/"+name && name != "sessions-index.json" {
		return false
	}
	for session := range s.sessions {
		if bytes.Contains(row.Data, []byte(`"`+session+`"`)) {
			return true
		}
	}
	return false
}

// forgottenOf tells which lines are forgotten in a file of some other session.
func (e *eraser) forgottenOf(lines [][]byte, place transcript.Place) []bool {
	isForgotten, isAnonymous := make([]bool, len(lines)), make([]bool, len(lines))
	isFork, inherited := e.forks[place.SessionID], 0
	for i, line := range lines {
		identities := e.parser.Identify(line)
		isAnonymous[i] = len(identities) == 0
		for _, id := range identities {
			if e.lines[id.UUID] || e.sessions[id.SessionID] || e.sessions[id.PayerID] {
				isForgotten[i], isFork = true, true
			}
			// Only responses are marked as copies; what precedes one is copied too.
			if e.sessions[id.PayerID] {
				inherited = i
			}
			isForgotten[i] = isForgotten[i] || e.lines[id.LeafUUID]
			isAnonymous[i] = isAnonymous[i] || id.UUID == "" && id.LeafUUID == ""
		}
	}
	for i := range lines {
		isForgotten[i] = isForgotten[i] || i < inherited || isFork && isAnonymous[i]
	}
	return isForgotten
}
