// Package config resolves cclake's settings. Flags beat the environment,
// which beats config.toml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/typed"
)

// Settings says where things are. An empty field is one that was not given.
type Settings struct {
	// Archive is the archive's folder.
	Archive string
	// Sources are Claude config folders. None means the default places.
	Sources []string
	// Excludes name the projects that are never archived.
	Excludes []string
	// TimeZone is an IANA name. Empty means the local zone.
	TimeZone string
	// Machine labels what this computer archives.
	Machine string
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
	host, _ := os.Hostname()
	s := Settings{
		Archive:  cmp.Or(flags.Archive, os.Getenv("CCLAKE_ARCHIVE"), file.Archive, within(xdg("XDG_DATA_HOME", ".local/share"), "cclake")),
		Sources:  firstList(flags.Sources, splitCommas(os.Getenv("CLAUDE_CONFIG_DIR")), file.Sources),
		TimeZone: cmp.Or(flags.TimeZone, os.Getenv("CCLAKE_TZ"), file.TimeZone),
		Machine:  cmp.Or(flags.Machine, os.Getenv("CCLAKE_MACHINE"), file.Machine, host, "unknown"),
		Dir:      dir,
	}
	if s.Archive == "" {
		return Settings{}, errors.New("there is no home folder to keep the archive in: set $HOME or pass --archive")
	}
	here, err := os.Getwd()
	if err != nil {
		return Settings{}, fmt.Errorf("find the working folder: %w", err)
	}
	s.Archive = absolute(s.Archive, here)
	s.Sources = allAbsolute(s.Sources, here)
	s.Excludes = slices.Concat([]string(file.Excludes), ResolveExcludes(flags.Excludes, here))
	return s, nil
}

// ResolveExcludes spells out those that name a folder from base or from home.
// As parts of a path they would match nothing, or everything.
func ResolveExcludes(parts []string, base string) (resolved []string) {
	for _, part := range parts {
		if typed.BeginsWithDots(part) || isFromHome(part) {
			part = strings.TrimSuffix(absolute(part, base), "/") + "/"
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

// QueriesDir is the folder of the user's own saved queries.
func QueriesDir() string { return within(Dir(), "queries") }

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
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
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

func firstList(lists ...[]string) []string {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}
