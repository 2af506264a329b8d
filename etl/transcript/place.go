// Package transcript turns the lines that Claude Code writes into typed rows,
// or into their redacted form. It extracts facts and interprets none: what is
// a duplicate, who paid and how much are decided in SQL.
//
// The format is internal to Claude Code, so every field is taken as optional
// and of any type.
package transcript

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"uuid"
)

// Role is what a file below projects/ holds.
type Role int

// The roles of a file.
const (
	Other        Role = iota // spilled output, memory, workflow state
	Conversation             // the lines of a session or a subagent
	AgentMeta                // a subagent's meta.json
)

// Place is what the path of a file says about it.
type Place struct {
	Role          Role
	Folder        string // the one that holds the session's main transcript
	SessionID     string // empty for memory/, and for a subagent of version 2.0
	AgentID       string
	WorkflowRunID string
}

// Locate reads a path below projects/. A session can lie at any depth.
func Locate(filePath string) Place {
	dir, name := path.Split(filePath)
	stem, _, _ := strings.Cut(name, ".")
	agentID, isAgent := strings.CutPrefix(stem, "agent-")
	hasLines := (strings.HasSuffix(name, ".jsonl") || strings.Contains(name, ".jsonl.")) && name != "journal.jsonl"

	folder, sessionID, below := splitFolders(strings.Split(strings.TrimSuffix(dir, "/"), "/"))
	place := Place{Folder: folder, SessionID: sessionID}
	if len(below) > 2 && below[1] == "workflows" {
		place.WorkflowRunID = below[2]
	}
	isAgent = isAgent || slices.Contains(below, "subagents")
	switch {
	case len(below) > 0 && slices.Contains([]string{"memory", "tool-results", "workflows"}, below[0]):
	case hasLines && slices.Contains(below, modelCallsAgent):
		place.Role, place.AgentID = Conversation, modelCallsAgent
	case hasLines && isAgent:
		place.Role, place.AgentID = Conversation, agentID
	case hasLines && (sessionID == "" || isUUID(stem)):
		place = Place{Role: Conversation, Folder: path.Dir(filePath), SessionID: stem}
	case hasLines:
		place.Role = Conversation
	case isAgent && strings.HasSuffix(name, ".meta.json"):
		place.Role, place.AgentID = AgentMeta, agentID
	}
	return place
}

// splitFolders splits a file's folders at the one that is named after a session.
// If there is none, below is empty or begins with memory/.
func splitFolders(folders []string) (project, sessionID string, below []string) {
	for i := 1; i < len(folders); i++ {
		holdsSessionFiles := i+1 < len(folders) && slices.Contains([]string{"subagents", "tool-results", "workflows"}, folders[i+1])
		switch {
		case folders[i] == "memory":
			return path.Join(folders[:i]...), "", folders[i:]
		case isUUID(folders[i]), holdsSessionFiles:
			return path.Join(folders[:i]...), folders[i], folders[i+1:]
		}
	}
	return path.Join(folders...), "", nil
}

func isUUID(name string) bool {
	_, err := uuid.Parse(name)
	return err == nil
}

// MainPath returns the path of the main transcript of the file's session.
func (p Place) MainPath() string { return p.Folder + "/" + p.SessionID + ".jsonl" }

var notInFolderNames = regexp.MustCompile(`[^A-Za-z0-9]`)

// FolderName returns the project folder that Claude Code makes for a working
// directory. Two directories can share one.
func FolderName(directory string) string {
	return notInFolderNames.ReplaceAllStringFunc(directory, func(char string) string {
		if len(char) == 4 {
			return "--" // JavaScript sees two characters
		}
		return "-"
	})
}
