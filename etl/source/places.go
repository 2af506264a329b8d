package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// DefaultPlaces returns the config folders in which Claude Code keeps
// transcripts unless told otherwise. The command line's need not exist.
func DefaultPlaces() []string {
	var places []string
	home, err := os.UserHomeDir()
	if err == nil {
		places = append(places, filepath.Join(home, ".claude"), filepath.Join(home, ".config", "claude"))
	}
	if config := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(config) {
		places = append(places, filepath.Join(config, "claude"))
	}
	appData, _ := os.UserConfigDir()
	localAppData := os.Getenv("LOCALAPPDATA")
	for _, app := range slices.Concat([]string{appData, localAppData}, glob(localAppData, "Packages/*Claude_*/LocalCache/Roaming")) {
		for _, desktop := range []string{"Claude", "Claude-3p"} {
			places = append(places, glob(app, desktop+"/local-agent-mode-sessions/*/*/*/.claude")...)
			places = append(places, glob(app, desktop+"/local-agent-mode-sessions/*/*/agent/*/.claude")...)
		}
	}
	return slices.Compact(append(places, glob(home, "Library/Developer/Xcode/CodingAssistant/ClaudeAgentConfig")...))
}

// OtherPlaces returns config folders that are read only when named, since they
// may be another account's: ~/.claude-work, and under WSL those of Windows.
func OtherPlaces() []string {
	home, _ := os.UserHomeDir()
	places := glob(home, ".claude?*/projects")
	if os.Getenv("WSL_DISTRO_NAME") != "" {
		places = append(places, glob("/mnt/c/Users", "*/.claude/projects")...)
	}
	for i, place := range places {
		places[i] = filepath.Dir(place)
	}
	return places
}

// glob returns the matches below dir, whose own name is no pattern.
func glob(dir, pattern string) []string {
	if !filepath.IsAbs(dir) {
		return nil
	}
	matches, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, match := range matches {
		matches[i] = filepath.Join(dir, match)
	}
	return matches
}
