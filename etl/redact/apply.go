package redact

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

type tools struct {
	parser   transcript.Parser
	redactor *transcript.Redactor
}

var toolbox = sync.Pool{New: func() any { return &tools{redactor: transcript.NewRedactor()} }}

// Apply erases what is forgotten of a row, in place, and reports whether that
// changed it. Offsets and prefix hashes stay, so its chain still holds.
func (s *Set) Apply(row *archive.Row) (changed bool) {
	if s.IsEmpty() || row.Kind == archive.Tombstone {
		return false
	}
	t := toolbox.Get().(*tools)
	defer toolbox.Put(t)
	before := archive.HashOf(row.Data)
	s.erase(row, t)
	after := archive.HashOf(row.Data)
	if after != before {
		row.DataHash, row.IsRedacted = after, true
	}
	return after != before
}

func (s *Set) erase(row *archive.Row, t *tools) {
	if row.Kind == archive.GitHistory {
		var version struct{ Folder string }
		_ = json.Unmarshal(row.Data, &version) // it fails once it is erased
		if s.isInProject(row.Path) || s.isInProject(version.Folder) {
			transcript.Fill(row.Data)
		}
		return
	}
	place := transcript.Locate(row.Path)
	if place.Role == transcript.Other || row.IsFragment {
		if s.coversFile(row, place, "") || row.IsFragment && s.forks[place.SessionID] {
			transcript.Fill(row.Data)
		}
		return
	}

	piece := transcript.Piece{Data: row.Data, Offset: row.Offset}
	text := piece.Text()
	lines := slices.Collect(bytes.Lines(text))
	switch {
	case !s.coversFile(row, place, t.parser.FirstCwd(text)):
		lines = s.forgottenOf(lines, place, &t.parser)
	case place.Role == transcript.AgentMeta:
		lines = [][]byte{text}
	}
	for _, line := range lines {
		t.redactor.Line(line)
	}
	if piece.IsUTF16() && len(lines) > 0 {
		encodeUTF16(row.Data, text)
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

// coversFile reports whether all of a file is forgotten. cwd is the piece's first.
func (s *Set) coversFile(row *archive.Row, place transcript.Place, cwd string) bool {
	folder := archive.Folder(row.Path)
	if s.sessions[place.SessionID] {
		return true
	}
	base, _, _ := strings.Cut(folder, "--claude-worktrees-")
	isFolderTelling := true
	for project := range s.projects {
		name := transcript.FolderName(project)
		if isWorktreeOf(cwd, project) && (row.Offset == 0 || strings.HasPrefix(folder, name)) {
			return true
		}
		// Outside ASCII, any project with a name of the same length has that folder.
		isFolderTelling = isFolderTelling && (name != base || len(name) == len(project))
	}
	if place.SessionID == "" && place.Role == transcript.Other {
		return s.folders[folder] || s.folders[base] || s.isIndexOfForgotten(row)
	}
	isOfNamesake := cwd != "" && transcript.FolderName(cwd) == folder && !s.isInProject(cwd)
	return (s.folders[folder] || s.folders[base]) && isFolderTelling && !isOfNamesake
}

// isIndexOfForgotten reports whether a file beside the transcripts names a
// forgotten session. Such as sessions-index.json quote its first prompt.
func (s *Set) isIndexOfForgotten(row *archive.Row) bool {
	if strings.Count(row.Path, "/") != 1 {
		return false
	}
	for session := range s.sessions {
		if strings.HasPrefix(archive.WithinFolder(row.Path), "/"+session+".") || bytes.Contains(row.Data, []byte(`"`+session+`"`)) {
			return true
		}
	}
	return false
}

func (s *Set) isInProject(directory string) bool {
	for project := range s.projects {
		if isWorktreeOf(directory, project) {
			return true
		}
	}
	return false
}

// isWorktreeOf reports whether a directory is the project or one of its worktrees.
func isWorktreeOf(directory, project string) bool {
	rest, ok := strings.CutPrefix(directory, project)
	return ok && (rest == "" || strings.HasPrefix(strings.ReplaceAll(rest, `\`, "/"), "/.claude/worktrees/"))
}

// forgottenOf picks the forgotten lines in a file of some other session.
func (s *Set) forgottenOf(lines [][]byte, place transcript.Place, parser *transcript.Parser) [][]byte {
	isForgotten, isAnonymous := make([]bool, len(lines)), make([]bool, len(lines))
	isFork, inherited := s.forks[place.SessionID], 0
	for i, line := range lines {
		identities := parser.Identify(line)
		isAnonymous[i] = len(identities) == 0
		for _, id := range identities {
			if s.lines[id.UUID] || s.sessions[id.SessionID] || s.sessions[id.PayerID] {
				isForgotten[i], isFork = true, true
			}
			// Only responses are marked as copies; what precedes one is copied too.
			if s.sessions[id.PayerID] {
				inherited = i
			}
			isForgotten[i] = isForgotten[i] || s.lines[id.LeafUUID]
			isAnonymous[i] = isAnonymous[i] || id.UUID == "" && id.LeafUUID == ""
		}
	}
	var forgotten [][]byte
	for i, line := range lines {
		if isForgotten[i] || i < inherited || isFork && isAnonymous[i] {
			forgotten = append(forgotten, line)
		}
	}
	return forgotten
}
