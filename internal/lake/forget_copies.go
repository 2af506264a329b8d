package lake

import (
	"bufio"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// promptHistory, in a config folder, has every typed prompt, and is never swept.
const promptHistory = "history.jsonl"

// besideProjects are the other places in a config folder that quote sessions.
var besideProjects = []string{promptHistory, "paste-cache", "plans", "file-history", "tasks", "todos", "debug"}

// filesBeside returns the files in those places.
func (s survey) filesBeside() (paths []string) {
	for _, from := range s.sources {
		for _, name := range besideProjects {
			_ = filepath.WalkDir(filepath.Join(from.ConfigDir, name), func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					paths = append(paths, path)
				}
				return nil // most are not there
			})
		}
	}
	return paths
}

// copiesOf returns Claude Code's own files of the chosen sessions and their forks.
func (s survey) copiesOf(c chosen, forks []string) []string {
	paths := slices.DeleteFunc(s.filesBeside(), func(path string) bool {
		for id := range c.sessions {
			if strings.Contains(path, string(filepath.Separator)+id) {
				return false
			}
		}
		return filepath.Base(path) != promptHistory
	})
	for _, f := range s.Files {
		id := transcript.Locate(f.Path).SessionID
		if c.has(file{archive.Place{Path: f.Path}, id}) || slices.Contains(forks, id) {
			paths = append(paths, f.OSPath())
		}
	}
	return paths
}

// holding returns Claude Code's own files that hold a secret.
func (s survey) holding(secrets redact.Secrets) []string {
	paths := s.filesBeside()
	for _, f := range s.Files {
		paths = append(paths, f.OSPath())
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !holds(path, secrets) })
}

// holds reads a file in windows that overlap by as much as a secret can take.
func holds(path string, secrets redact.Secrets) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	opened, err := source.File{Source: path}.Open()
	if err != nil {
		return false
	}
	defer opened.Close()
	step := int(min(info.Size(), 4<<20)) + 1
	reader := bufio.NewReaderSize(opened, step+secrets.Reach())
	for {
		window, err := reader.Peek(reader.Size())
		isFound := secrets.In(window)
		if isFound || err != nil {
			return isFound
		}
		_, _ = reader.Discard(step) // it has just been read
	}
}
