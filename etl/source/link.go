package source

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const sessionID = `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`

var (
	sessionName = regexp.MustCompile(`^` + sessionID + `$`)
	// transcriptName tells a transcript from the other JSON lines in somebody's folder.
	transcriptName = regexp.MustCompile(`^(` + sessionID + `|agent-[^.]+|calls)\.(jsonl(\..*)?|meta\.json)$`)
)

// follow decides how much of a link's target is Claude Code's. A linked project
// or session folder is, whole. Any other target outside may be a repository with
// its .env, so only its transcripts are taken.
func (w *walk) follow(name string, isDir bool, t trail) (within trail, isWanted bool) {
	target, _ := filepath.EvalSymlinks(w.path(name))
	switch {
	case slices.ContainsFunc(t.roots, func(root string) bool { return isBelow(target, root) }):
		return t, true
	case isDir && w.isProjectOrSession(name):
		t.roots = append(slices.Clip(t.roots), target)
		return t, true
	}
	w.Links = append(w.Links, w.path(name))
	t.isOutside = true
	return t, !isDir && strings.HasSuffix(name, ".jsonl") && !isMemory(name)
}

func (w *walk) isProjectOrSession(name string) bool {
	_, err := os.Lstat(w.path(name + ".jsonl"))
	return !strings.Contains(name, "/") || !isMemory(name) && (err == nil || sessionName.MatchString(path.Base(name)))
}

func isMemory(name string) bool { return strings.Contains(name+"/", "/memory/") }

func isBelow(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
