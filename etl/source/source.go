// Package source finds Claude Code's files and reads what is new in them. It
// knows where lines end, never what they mean.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const projects = "projects"

// Source is a projects/ folder.
type Source struct {
	Dir       string // absolute, with links resolved; it need not exist yet
	ConfigDir string // the folder above it, as the user reaches it
}

// Defaults returns the sources in the default places.
func Defaults() (sources []Source) {
	for _, place := range DefaultPlaces() {
		sources = append(sources, at(filepath.Join(place, projects)))
	}
	return sources
}

// Find returns the source in a config folder or a projects/ folder. With an
// error, it returns the one that would be there.
func Find(dir string) (Source, error) {
	s, err := recognise(dir)
	if err == nil {
		return s, nil
	}
	err = fmt.Errorf("source %s %w", dir, err)
	if filepath.Base(dir) == projects {
		return at(dir), err
	}
	return at(filepath.Join(dir, projects)), err
}

// Hint says what to give in the place of a folder that is no source.
const Hint = "name a Claude config folder such as ~/.claude, or its projects folder"

// Exists reports whether the projects/ folder is there.
func (s Source) Exists() bool {
	_, err := os.Stat(s.Dir)
	return !errors.Is(err, fs.ErrNotExist)
}

func at(dir string) Source {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	s := Source{Dir: dir, ConfigDir: filepath.Dir(dir)}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		s.Dir = resolved
	}
	return s
}

// recognise is strict because every file below a source is archived: taking
// the home folder for one would swallow ~/projects.
func recognise(dir string) (Source, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return Source{}, errors.New("does not exist")
	} else if err != nil {
		return Source{}, fmt.Errorf("cannot be read (%w)", errors.Unwrap(err))
	}
	inner := filepath.Join(dir, projects)
	innerEntries, innerErr := os.ReadDir(inner)
	isConfig := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "settings.json" || e.Name() == "history.jsonl" })
	switch {
	case innerErr == nil && (len(innerEntries) == 0 || holdsProjects(inner, innerEntries)):
		return at(inner), nil
	case isConfig:
		return at(inner), nil
	case holdsProjects(dir, entries), len(entries) == 0 && filepath.Base(dir) == projects:
		return at(dir), nil
	case len(entries) == 0:
		return at(inner), nil
	}
	return Source{}, errors.New("holds no project folders of Claude Code")
}

// A project folder is named after an absolute path: -home-dev or C--Users.
var projectFolder = regexp.MustCompile(`^([A-Za-z]-)?-`)

func holdsProjects(dir string, entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			return false
		}
		if projectFolder.MatchString(entry.Name()) {
			return true
		}
		transcripts, _ := fs.Glob(os.DirFS(filepath.Join(dir, entry.Name())), "*.jsonl")
		return len(transcripts) > 0 && entry.Name() != "subagents"
	})
}
