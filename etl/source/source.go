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

// defaultPlaces returns the config folders in which Claude Code keeps
// transcripts unless told otherwise. They need not exist.
func defaultPlaces() []string {
	var places []string
	if home, err := os.UserHomeDir(); err == nil {
		places = append(places, filepath.Join(home, ".claude"), filepath.Join(home, ".config", "claude"))
	}
	if config := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(config) {
		places = append(places, filepath.Join(config, "claude"))
	}
	if appData, err := os.UserConfigDir(); err == nil {
		cowork, _ := fs.Glob(os.DirFS(appData), "Claude/local-agent-mode-sessions/*/*/*/.claude")
		for _, place := range cowork {
			places = append(places, filepath.Join(appData, place))
		}
	}
	return slices.Compact(places)
}

// Source is a projects/ folder.
type Source struct {
	Dir       string // absolute, with links resolved; it need not exist yet
	ConfigDir string // the folder above it, as the user reaches it
}

// Find returns the sources in the named folders or, if none is named, in the
// default places. Each named folder that is no source gives an error.
func Find(named []string) (sources []Source, problems []error) {
	add := func(s Source) {
		if !slices.ContainsFunc(sources, func(known Source) bool { return known.Dir == s.Dir }) {
			sources = append(sources, s)
		}
	}
	if len(named) == 0 {
		for _, place := range defaultPlaces() {
			add(at(filepath.Join(place, projects)))
		}
	}
	for _, dir := range named {
		if s, err := recognise(dir); err != nil {
			problems = append(problems, fmt.Errorf("source %s %w: name a Claude config folder such as ~/.claude, or its projects folder", dir, err))
		} else {
			add(s)
		}
	}
	return sources, problems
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
