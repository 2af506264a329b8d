package redact

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// ForgottenProjects is a format 1 tombstone that names projects. It lists their
// sessions too, so the names only erase what belongs to no session, and only
// what that machine had archived by then. Excludes keep out the rest.
type ForgottenProjects struct {
	Machine  string
	Projects []string
	folders  []string
	at       time.Time
}

func (p ForgottenProjects) covers(row *archive.Row, place transcript.Place) bool {
	switch {
	case row.Machine != p.Machine || row.ArchivedAt.After(p.at):
		return false
	case row.Kind == archive.GitHistory:
		return IsGitHistoryOf(*row, p.Projects)
	}
	return place.SessionID == "" && place.Role == transcript.Other && slices.Contains(p.folders, archive.Folder(row.Path))
}

// IsGitHistoryOf reports whether a git piece holds instruction files of one of the projects.
func IsGitHistoryOf(row archive.Row, projects []string) bool {
	var version struct{ Folder string }
	_ = json.Unmarshal(row.Data, &version) // it fails once it is erased
	return slices.Contains(projects, transcript.Project(row.Path)) || slices.Contains(projects, transcript.Project(version.Folder))
}
