package health

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/etl/userinput"
)

const (
	defaultDays = 30
	// mostDays keeps the dates of those who write 999999999 for "never" within four digits.
	mostDays = 1_000_000
	// warningDays is how long before a sweep the alarm is raised.
	warningDays = 7
)

// Retention is how long Claude Code keeps the files of a source. Any session sweeps
// all projects by its own setting, so the shortest one counts.
type Retention struct {
	Dir string `json:"dir"`
	// Days is 0 while an invalid setting pauses the sweep.
	Days int `json:"cleanup_period_days"`
	// DesktopDays is 0 if the desktop app's sessions are never swept.
	DesktopDays int `json:"desktop_cleanup_period_days"`
	// SetBy is the file that Days comes from, if one does.
	SetBy string `json:"set_by,omitempty"`
	// Problem says why a setting could not be read, and the default stands in.
	Problem string `json:"problem,omitempty"`
}

// managedSettings has the administrator's file on each system.
var managedSettings = map[string]string{
	"linux":   "/etc/claude-code/managed-settings.json",
	"darwin":  "/Library/Application Support/ClaudeCode/managed-settings.json",
	"windows": `C:\Program Files\ClaudeCode\managed-settings.json`,
}

// retentionIn returns what holds for a session in a project's folder. Either folder may be unknown.
func retentionIn(configDir, cwd string) Retention {
	paths := []string{
		filepath.Join(configDir, "settings.json"), filepath.Join(cwd, ".claude", "settings.json"), filepath.Join(cwd, ".claude", "settings.local.json"),
		filepath.Join(configDir, "remote-settings.json"), managedSettings[runtime.GOOS],
	}
	return Retention{Days: defaultDays}.under(slices.DeleteFunc(paths, func(path string) bool { return !filepath.IsAbs(path) })...)
}

// IsSweepNear reports whether a session in cwd may soon delete what was written just after a snapshot.
func IsSweepNear(snapshotAt time.Time, configDir, cwd string, now time.Time) bool {
	days := retentionIn(configDir, cwd).Days
	return days > 0 && isNear(snapshotAt.AddDate(0, 0, days), days, now)
}

func retentionOf(s source.Source, listed []source.File) Retention {
	shortest := retentionIn(s.ConfigDir, "")
	shortest.Dir = s.Dir
	for _, cwd := range workingDirs(s, listed) {
		r := retentionIn(s.ConfigDir, cwd)
		if isShorter(r.Days, shortest.Days) {
			shortest.Days, shortest.SetBy = r.Days, r.SetBy
		}
		if isShorter(r.DesktopDays, shortest.DesktopDays) {
			shortest.DesktopDays = r.DesktopDays
		}
	}
	return shortest
}

func isShorter(days, than int) bool { return days > 0 && (than == 0 || days < than) }

// workingDirs returns where the newest session of each project folder began.
func workingDirs(s source.Source, listed []source.File) (dirs []string) {
	folders := map[string][]*source.File{}
	for i, f := range listed {
		if f.Source == s.Dir && strings.HasSuffix(f.Path, ".jsonl") && !strings.Contains(f.Path, "/subagents/") {
			folder, _ := path.Split(f.Path)
			folders[folder] = append(folders[folder], &listed[i])
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		files := folders[folder]
		slices.SortFunc(files, func(a, b *source.File) int { return b.ModifiedAt.Compare(a.ModifiedAt) })
		for _, file := range files {
			if cwd := exclude.Start(*file).Cwd; cwd != "" {
				dirs = append(dirs, cwd)
				break
			}
		}
	}
	return dirs
}

// under applies settings files, of which a later one wins.
func (r Retention) under(paths ...string) Retention {
	for _, path := range paths {
		var settings struct {
			Days        json.RawMessage `json:"cleanupPeriodDays"`
			DesktopDays json.RawMessage `json:"desktopSessionCleanupPeriodDays"`
		}
		content, err := os.ReadFile(path)
		if len(content) > 0 {
			err = json.Unmarshal([]byte(userinput.Text(content)), &settings)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			r.Problem = fmt.Sprintf("cannot read cleanupPeriodDays in %s (%v), so %d days are assumed", path, err, r.Days)
		}
		if settings.Days != nil {
			r.Days, r.SetBy = daysIn(settings.Days), path
		}
		if settings.DesktopDays != nil {
			r.DesktopDays = daysIn(settings.DesktopDays)
		}
	}
	return r
}

// daysIn returns 0 for a value that pauses the sweep. It takes a number in quotes
// as meant, which can only raise the alarm too early.
func daysIn(value json.RawMessage) int {
	days, err := strconv.ParseFloat(strings.Trim(string(value), `"`), 64)
	if err != nil || !(days >= 1) {
		return 0
	}
	return int(min(days, mostDays))
}

// sweepOf returns when a file may be deleted: by its own age, or with the folder of
// a session that is older. Days is 0 for one that stays, as memory does.
func (r Retention) sweepOf(file source.File) (at time.Time, days int) {
	place, modifiedAt := transcript.Locate(file.Path), file.ModifiedAt
	if r.Days == 0 || place.SessionID == "" && place.Role == transcript.Other {
		return time.Time{}, 0
	}
	main := source.File{Source: file.Source, Path: place.MainPath()}
	if info, err := os.Stat(main.OSPath()); err == nil && info.ModTime().Before(modifiedAt) {
		modifiedAt = info.ModTime()
	}
	days = r.Days
	if exclude.Start(main).Entrypoint == "claude-desktop" {
		days = r.DesktopDays
	}
	return modifiedAt.UTC().AddDate(0, 0, days), days
}

// isNear leaves a file at least the first half of its life, so a short period
// does not make every running session an alarm.
func isNear(sweepAt time.Time, days int, now time.Time) bool {
	warning := time.Duration(min(2*warningDays, days)) * 12 * time.Hour
	return sweepAt.Before(now.Add(warning))
}
