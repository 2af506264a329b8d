// Package config resolves cclake's settings. Flags beat the environment,
// which beats config.toml.
package config

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/cclake/cclake/etl/platform"
	"github.com/cclake/cclake/etl/userinput"
)

// Settings says where things are. An empty field is one that was not given.
type Settings struct {
	// Archive is the archive's folder.
	Archive string
	// Sources are the Claude config folders given as flags, ClientSources those in
	// $CLAUDE_CONFIG_DIR, and ListedSources those in config.toml.
	Sources, ClientSources, ListedSources []string
	// Excludes are the projects to keep out that are given as flags, and
	// ListedExcludes those in config.toml.
	Excludes, ListedExcludes []string
	// Mirror is the folder of a second copy. The archive remembers it, as it does
	// Sources and Excludes, until one of the next three takes that back.
	Mirror                   string
	DropsMirror              bool
	DroppedSources, Includes []string
	// TimeZone is an IANA name. Empty means the local zone.
	TimeZone string
	// Machine is the name that the user gave this computer; see MachineName.
	Machine string
	// PlanUSD is what the user's subscription costs a month.
	PlanUSD float64
	// StatusLine names the parts of the status line. None means all.
	StatusLine []string
	// Dir holds config.toml, queries/ and prices.csv. It need not exist.
	Dir string
}

// Load completes the settings given as flags. The paths that it returns are absolute.
func Load(flags Settings) (Settings, error) {
	dir := Dir()
	file, err := readFile(dir)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{
		Archive:    cmp.Or(flags.Archive, os.Getenv("CCLAKE_ARCHIVE"), file.Archive, within(xdg("XDG_DATA_HOME", ".local/share"), "cclake")),
		TimeZone:   cmp.Or(flags.TimeZone, os.Getenv("CCLAKE_TZ"), file.TimeZone),
		Machine:    cmp.Or(flags.Machine, os.Getenv("CCLAKE_MACHINE"), file.Machine),
		PlanUSD:    float64(file.PlanUSD),
		StatusLine: file.StatusLine,
		Dir:        dir,
	}
	if s.Archive == "" {
		return Settings{}, errors.New("there is no home folder to keep the archive in: set $HOME or pass --archive")
	}
	here, _ := os.Getwd() // a hook's may have been deleted, and then no relative path exists
	s.Archive = absolute(s.Archive, here)
	s.Sources, s.DroppedSources = allAbsolute(flags.Sources, here), allAbsolute(flags.DroppedSources, here)
	s.ClientSources, s.ListedSources = allAbsolute(splitCommas(os.Getenv("CLAUDE_CONFIG_DIR")), here), file.Sources
	s.Excludes, s.Includes, s.ListedExcludes = ResolveExcludes(flags.Excludes, here), ResolveExcludes(flags.Includes, here), file.Excludes
	s.DropsMirror = flags.DropsMirror
	if flags.Mirror != "" {
		s.Mirror = absolute(flags.Mirror, here)
	}
	return s, nil
}

// ResolveExcludes spells out those that name a folder from base or from home.
// As parts of a path they would match nothing, or everything.
func ResolveExcludes(parts []string, base string) (resolved []string) {
	for _, part := range parts {
		if userinput.BeginsWithDots(part) || isFromHome(part) {
			const separator = string(filepath.Separator)
			part = strings.TrimSuffix(absolute(part, base), separator) + separator
		}
		resolved = append(resolved, part)
	}
	return resolved
}

func isFromHome(path string) bool { return strings.HasPrefix(filepath.ToSlash(path)+"/", "~/") }

// Dir is the folder of the user's settings, or "" for a user without a home.
func Dir() string { return within(BaseDir(), "cclake") }

// BaseDir is the folder of all programs' settings.
func BaseDir() string { return xdg("XDG_CONFIG_HOME", ".config") }

// ClaudeDir is the config folder that Claude Code would use if it were started here.
func ClaudeDir() string {
	home, _ := os.UserHomeDir()
	return append(splitCommas(os.Getenv("CLAUDE_CONFIG_DIR")), filepath.Join(home, ".claude"))[0]
}

// QueriesDir is the folder of the user's own saved queries.
func QueriesDir() string { return within(Dir(), "queries") }

// StatusLineDir is where the status line keeps what it has seen.
func StatusLineDir() string {
	return within(within(xdg("XDG_STATE_HOME", ".local/state"), "cclake"), "statusline")
}

// MachineName labels what this computer archives. Load leaves the default to it,
// since a Mac has to run a program for that.
func (s Settings) MachineName() string {
	if s.Machine != "" {
		return s.Machine
	}
	return cmp.Or(platform.Hostname(), "unknown")
}

// PricesFile is the user's own price list. It need not exist.
func (s Settings) PricesFile() string { return within(s.Dir, "prices.csv") }

// TimeZoneOrigin names what set a time zone that no flag gave.
func (s Settings) TimeZoneOrigin() string {
	if os.Getenv("CCLAKE_TZ") != "" {
		return "$CCLAKE_TZ"
	}
	return within(s.Dir, "config.toml") + ": time_zone"
}

func within(dir, name string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, name)
}

// xdg is an XDG base directory. The specification says to ignore a relative one.
func xdg(variable, belowHome string) string {
	if base := os.Getenv(variable); filepath.IsAbs(base) {
		return base
	}
	home, _ := os.UserHomeDir()
	return within(home, belowHome)
}

// absolute resolves path against base, and a ~ that no shell has expanded.
func absolute(path, base string) string {
	if home, err := os.UserHomeDir(); err == nil && isFromHome(path) {
		return filepath.Join(home, path[1:])
	}
	// On Windows, \lake and D:lake are not absolute, and yet not below base.
	if filepath.VolumeName(path) != "" || strings.HasPrefix(filepath.ToSlash(path), "/") {
		if whole, err := filepath.Abs(path); err == nil {
			return whole
		}
	}
	return filepath.Join(base, path)
}

func allAbsolute(paths []string, base string) (resolved []string) {
	for _, path := range paths {
		resolved = append(resolved, absolute(path, base))
	}
	return resolved
}

func splitCommas(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
