package transcript

import (
	"regexp"
	"strings"
)

var (
	// A worktree is a folder in .claude/worktrees/, .worktrees/ or REPOSITORY.worktrees/.
	worktree  = regexp.MustCompile(`(?:[/\\]\.claude[/\\]|[/\\]?\.)worktrees(?:[/\\][^/\\]*|$)`)
	withDrive = regexp.MustCompile(`^[A-Za-z]:[/\\]`)
)

// Project returns the project of a working directory: the directory itself, or
// the repository if it lies in a worktree.
func Project(directory string) string {
	return withOneSpelling(worktree.Split(directory, 2)[0])
}

// mainCopy returns the path that a file of a worktree has in its repository.
func mainCopy(file string) string {
	return withOneSpelling(worktree.ReplaceAllString(file, ""))
}

// withOneSpelling gives a Windows path a capital drive letter and backslashes.
// Terminals and editors differ in both.
func withOneSpelling(path string) string {
	if !withDrive.MatchString(path) {
		return path
	}
	return strings.ToUpper(path[:1]) + strings.ReplaceAll(path[1:], "/", `\`)
}
