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
	"strings"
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
	SessionID     string // empty for memory/, and for a subagent of version 2.0
	AgentID       string
	WorkflowRunID string
}

// Locate reads a path below projects/.
func Locate(filePath string) Place {
	dir, name := path.Split(filePath)
	folders := strings.Split(dir, "/") // project, session, subagents, …, ""
	stem, _, _ := strings.Cut(name, ".")
	agentID, isAgent := strings.CutPrefix(stem, "agent-")
	hasLines := strings.HasSuffix(name, ".jsonl") || strings.Contains(name, ".jsonl.")

	var place Place
	switch {
	case len(folders) <= 2 && !isAgent:
		if hasLines {
			place.Role, place.SessionID = Conversation, stem
		}
		return place
	case len(folders) <= 2:
	case folders[1] == "memory":
		return place
	default:
		place.SessionID = folders[1]
		if folders[2] != "subagents" || name == "journal.jsonl" {
			return place
		}
		if len(folders) > 5 && folders[3] == "workflows" {
			place.WorkflowRunID = folders[4]
		}
	}
	if hasLines {
		place.Role, place.AgentID = Conversation, agentID
	} else if strings.HasSuffix(name, ".meta.json") {
		place.Role, place.AgentID = AgentMeta, agentID
	}
	return place
}

// MainPath returns the path of a session's main transcript in a project folder.
func MainPath(folder, sessionID string) string { return folder + "/" + sessionID + ".jsonl" }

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
