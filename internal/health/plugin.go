package health

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/cclake/cclake/etl/userinput"
)

// hasPlugin reports whether the user's settings in a Claude config folder enable
// cclake's plugin, from whichever marketplace, and let its hook run.
func hasPlugin(configDir string) bool {
	var settings struct {
		EnabledPlugins  map[string]any
		DisableAllHooks bool
	}
	text, _ := userinput.ReadFile(filepath.Join(configDir, "settings.json"))
	_ = json.Unmarshal([]byte(text), &settings) // Retention names a file that cannot be read
	for id, isEnabled := range settings.EnabledPlugins {
		if strings.HasPrefix(id, "cclake@") && isEnabled == true {
			return !settings.DisableAllHooks
		}
	}
	return false
}

// pluginLines still advise a schedule.
func (s Status) pluginLines() []Line {
	if !s.HasPlugin {
		return nil
	}
	text := "takes a snapshot when a session ends"
	if s.SnapshotAt == nil && s.ArchivedFiles == 0 {
		text += ", once you have run `cclake snapshot`"
	}
	lines := []Line{{"Plugin", text}}
	if s.Nightly == nil {
		lines = append(lines, Line{"", "a session that is killed runs no hook, so add `cclake schedule --install`"})
	}
	return lines
}
