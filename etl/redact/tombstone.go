// Package redact applies tombstones: it decides which bytes are forgotten, and
// rewrites the segments that still hold them.
package redact

import (
	"encoding/json"

	"github.com/cclake/cclake/etl/archive"
)

// Tombstone names what is forgotten. It is stored as JSON, and kept for good.
type Tombstone struct {
	Sessions []string `json:"sessions,omitempty"`
	// Lines are the uuids of those sessions' lines, by which copies are found.
	Lines []string `json:"lines,omitempty"`
	// Forks are sessions that began with such copies. Their lines without a
	// uuid, such as recorded requests, may quote them.
	Forks []string `json:"forks,omitempty"`
	// Files belong to no session, such as a forgotten project's memory.
	Files []archive.Place `json:"files,omitempty"`
	// Pieces are erased whole. Each is named by its HashThrough.
	Pieces []archive.Hash `json:"pieces,omitempty"`
	// Secrets are texts to erase wherever they are.
	Secrets []Secret `json:"secrets,omitempty"`

	// Projects and Folders are written by format 1 only; see ForgottenProjects.
	Projects []string `json:"projects,omitempty"`
	Folders  []string `json:"folders,omitempty"`
}

// Row returns the tombstone as a row of a segment.
func (t Tombstone) Row() archive.Row {
	data, _ := json.Marshal(t) // of strings, so it cannot fail
	return archive.WholeRow(archive.Tombstone, "", data)
}
