package health

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/etl/typed"
)

const (
	defaultDays = 30
	// mostDays keeps the dates of those who write 999999999 for "never" within four digits.
	mostDays = 1_000_000
	// warningDays is how long before a sweep the alarm is raised.
	warningDays = 7
)

// Retention is how long Claude Code keeps the files of a source.
type Retention struct {
	Dir  string `json:"dir"`
	Days int    `json:"cleanup_period_days"`
	// Problem says why the setting could not be read, and the default stands in.
	Problem string `json:"problem,omitempty"`
}

func retentionOf(s source.Source) Retention {
	path := filepath.Join(s.ConfigDir, "settings.json")
	days, err := readDays(path)
	if err != nil {
		return Retention{s.Dir, defaultDays, fmt.Sprintf("cannot read cleanupPeriodDays in %s (%v), so %d days are assumed", path, err, defaultDays)}
	}
	return Retention{Dir: s.Dir, Days: days}
}

func readDays(path string) (int, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(content) == 0 {
		return defaultDays, nil
	} else if err != nil {
		return 0, err
	}
	var settings struct {
		Days json.Number `json:"cleanupPeriodDays"`
	}
	if err := json.Unmarshal([]byte(typed.Text(content)), &settings); err != nil || settings.Days == "" {
		return defaultDays, err
	}
	days, err := settings.Days.Float64()
	if days < 0 {
		return 0, errors.New("it is negative")
	}
	return int(min(days, mostDays)), err
}

// sweepOf returns when a file may be deleted: by its own age, or with the folder
// of a session that is older. What belongs to no conversation, such as memory, stays.
func (r Retention) sweepOf(file source.File) (at time.Time, isSwept bool) {
	place, modifiedAt := transcript.Locate(file.Path), file.ModifiedAt
	if place.SessionID == "" && place.Role == transcript.Other {
		return time.Time{}, false
	}
	main := source.File{Source: file.Source, Path: transcript.MainPath(archive.Folder(file.Path), place.SessionID)}
	if info, err := os.Stat(main.OSPath()); err == nil && info.ModTime().Before(modifiedAt) {
		modifiedAt = info.ModTime()
	}
	return modifiedAt.UTC().AddDate(0, 0, r.Days), true
}

// isNear leaves a file at least the first half of its life, so a short period
// does not make every running session an alarm.
func (r Retention) isNear(sweepAt, now time.Time) bool {
	warning := time.Duration(min(2*warningDays, r.Days)) * 12 * time.Hour
	return sweepAt.Before(now.Add(warning))
}
