package queries

import (
	"path/filepath"
	"strings"

	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/etl/userinput"
)

// ProjectPath resolves a --project that names a folder from here, as "." does,
// to that folder and what is below it. Any other text is returned as it is.
func ProjectPath(text string) string {
	if absolute, err := filepath.Abs(text); err == nil && userinput.BeginsWithDots(text) {
		return strings.TrimSuffix(filepath.ToSlash(absolute), "/") + "/"
	}
	return text
}

// projectFilter is ProjectPath for a report. A folder in a worktree stands for its
// repository, since that is the project of its sessions.
func projectFilter(text string) string {
	if !userinput.BeginsWithDots(text) {
		return text
	}
	return strings.TrimSuffix(filepath.ToSlash(transcript.Project(ProjectPath(text))), "/") + "/"
}
