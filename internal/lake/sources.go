package lake

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/source"
)

// named returns the places that the request itself names, beyond what is remembered.
func (r Request) named(d etl.Decisions) []string {
	switch {
	case len(r.Sources) > 0:
		return r.Sources
	case r.IsUnattended && len(d.Sources) > 0:
		return nil
	case len(r.ListedSources) > 0:
		return append(slices.Clone(r.ClientSources), etl.ListedPlaces)
	case len(r.ClientSources) > 0:
		return r.ClientSources
	}
	return []string{etl.DefaultPlaces}
}

// isOwn reports whether a source is this machine's, under this name or another.
func (r Request) isOwn(s etl.RememberedSource) bool {
	home, _ := os.UserHomeDir()
	return s.Machine == r.MachineName() || s.Home == home
}

// remembered returns this machine's sources. One that is new to the archive reads
// the default places if the others do.
func (r Request) remembered(d etl.Decisions) []etl.RememberedSource {
	if slices.ContainsFunc(d.Sources, r.isOwn) {
		return slices.DeleteFunc(slices.Clone(d.Sources), func(s etl.RememberedSource) bool { return !r.isOwn(s) })
	}
	return slices.DeleteFunc(slices.Clone(d.Sources), func(s etl.RememberedSource) bool { return !r.IsUnattended || s.Place != etl.DefaultPlaces })
}

// sources returns those that are given as flags, or else all that are named or
// remembered and have not been dropped.
func (r Request) sources(d etl.Decisions) (sources []source.Source, unusable []error) {
	isDone := map[string]bool{}
	add := func(s source.Source, problem error) {
		switch {
		case isDone[s.Dir]:
		case problem == nil:
			sources = append(sources, s)
		default:
			unusable = append(unusable, problem)
		}
		isDone[s.Dir] = true
	}
	var remembered []etl.RememberedSource
	if len(r.Sources) == 0 {
		remembered = r.remembered(d)
	}
	for _, s := range remembered {
		if s.IsDropped {
			isDone[dirOf(s.Place)] = true
		}
	}
	for _, s := range remembered {
		r.find(s.Place, func(found source.Source, problem error) {
			// Claude Code makes projects/ again, and another machine's folders are not missed.
			isEmptied := filepath.Base(s.Place) == "projects" && source.Source{Dir: found.ConfigDir}.Exists()
			switch {
			case problem == nil || isEmptied && !found.Exists():
				add(found, nil)
			case s.Machine == r.MachineName():
				add(found, fmt.Errorf("%w: if it is gone for good, run cclake snapshot --drop-source %s", problem, found.ConfigDir))
			}
		})
	}
	for _, place := range r.named(d) {
		r.find(place, func(found source.Source, problem error) {
			if problem != nil {
				problem = fmt.Errorf("%w: %s", problem, source.Hint)
			}
			add(found, problem)
		})
	}
	return sources, unusable
}

// find visits the sources that a place stands for.
func (r Request) find(place string, visit func(source.Source, error)) {
	dirs := []string{place}
	if place == etl.DefaultPlaces {
		for _, s := range source.Defaults() {
			visit(s, nil)
		}
	}
	if place == etl.DefaultPlaces || place == etl.ListedPlaces {
		dirs = r.ListedSources
	}
	for _, dir := range dirs {
		visit(source.Find(dir))
	}
}

// dirOf returns the projects/ folder that a folder names, whether it is there or not.
func dirOf(place string) string {
	s, _ := source.Find(place)
	return s.Dir
}

// decideSources remembers the usable places that the request names, and drops
// those that it says to. It returns the folders that this adds to an archive
// which had sources already.
func (r Request) decideSources(d *etl.Decisions) (added []string, err error) {
	home, _ := os.UserHomeDir()
	unattended := Request{Settings: r.Settings, IsUnattended: true}
	unattended.Sources = nil
	before, _ := unattended.sources(*d)
	hadSources := len(d.Sources) > 0

	indexOf := func(place string) int {
		return slices.IndexFunc(d.Sources, func(s etl.RememberedSource) bool {
			return r.isOwn(s) && (s.Place == place || isFolder(place) && isFolder(s.Place) && dirOf(s.Place) == dirOf(place))
		})
	}
	remember := func(place string) *etl.RememberedSource {
		if indexOf(place) < 0 {
			d.Sources = append(d.Sources, etl.RememberedSource{Place: place, Machine: r.MachineName(), Home: home})
		}
		return &d.Sources[indexOf(place)]
	}
	for _, place := range r.named(*d) {
		if _, err := source.Find(place); err == nil || !isFolder(place) {
			s := remember(place)
			s.IsDropped = s.IsDropped && len(r.Sources) == 0 // only a flag takes a dropped one back
		}
	}
	for _, place := range r.DroppedSources {
		if _, err := source.Find(place); err != nil && indexOf(place) < 0 && !slices.ContainsFunc(r.ListedSources, func(listed string) bool { return dirOf(listed) == dirOf(place) }) {
			return nil, RequestError{fmt.Errorf("--drop-source: %w, and is not remembered: cclake status lists the sources", err)}
		}
		remember(place).IsDropped = true
	}

	after, _ := unattended.sources(*d)
	for _, s := range after {
		if hadSources && s.Exists() && !slices.ContainsFunc(before, func(known source.Source) bool { return known.Dir == s.Dir }) {
			added = append(added, s.Dir)
		}
	}
	return added, nil
}

func isFolder(place string) bool { return place != etl.DefaultPlaces && place != etl.ListedPlaces }

// requireSources fails if a source that is given as a flag is unusable.
func (r Request) requireSources() error {
	if _, unusable := r.sources(etl.Decisions{}); len(r.Sources) > 0 && len(unusable) > 0 {
		return RequestError{errors.Join(unusable...)}
	}
	return nil
}
