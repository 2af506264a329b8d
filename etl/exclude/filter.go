package exclude

import (
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// Filter applies rules to the listed files. It goes by the directory that a
// session began in wherever it can, because a folder's name is lossy: all
// Japanese names of one length give the same, and a setting can replace it.
type Filter struct {
	// NewFolders has, by pattern, what the rules' Folders lack.
	NewFolders map[string][]archive.Hash

	matchers []matcher
	files    []source.File
	cwds     map[string]string    // by the path of the transcript that names it
	matching map[string][]matcher // by working directory
	folders  map[[2]string]bool   // whether a source's folder is kept out
}

// NewFilter returns the filter of some rules. Empty patterns keep nothing out.
func NewFilter(rules []Rule, files []source.File) *Filter {
	f := &Filter{
		NewFolders: map[string][]archive.Hash{}, files: files,
		cwds: map[string]string{}, matching: map[string][]matcher{}, folders: map[[2]string]bool{},
	}
	for _, rule := range rules {
		if rule.Pattern != "" {
			f.matchers = append(f.matchers, rule.compile())
		}
	}
	return f
}

// Covers reports whether a file is kept out, and whether its own session said so.
func (f *Filter) Covers(file source.File) (isExcluded, isCertain bool) {
	if len(f.matchers) == 0 {
		return false, true
	}
	place := transcript.Locate(file.Path)
	cwd := f.cwdOf(file, place)
	if cwd == "" {
		return f.coversFolder(file.Source, place.Folder), false
	}
	hash := archive.HashOf([]byte(place.Folder))
	matchers := f.matchersOf(cwd)
	for _, m := range matchers {
		if !m.fitsName(place.Folder) && !slices.Contains(m.Folders, hash) && !slices.Contains(f.NewFolders[m.Pattern], hash) {
			f.NewFolders[m.Pattern] = append(f.NewFolders[m.Pattern], hash)
		}
	}
	return len(matchers) > 0, true
}

// coversFolder decides for the files that name no directory, such as memory. They
// go with the folder's sessions, and by its name if it has none.
func (f *Filter) coversFolder(dir, folder string) bool {
	if isExcluded, isKnown := f.folders[[2]string{dir, folder}]; isKnown {
		return isExcluded
	}
	isExcluded, hasSessions := false, false
	for _, file := range f.files {
		if file.Source != dir || archive.Folder(file.Path) != archive.Folder(folder) {
			continue
		}
		place := transcript.Locate(file.Path)
		if cwd := f.cwdOf(file, place); cwd != "" && place.Folder == folder {
			hasSessions = true
			isExcluded = isExcluded || len(f.matchersOf(cwd)) > 0
		}
	}
	isExcluded = isExcluded || slices.ContainsFunc(f.matchers, func(m matcher) bool {
		return slices.Contains(m.Folders, archive.HashOf([]byte(folder))) || !hasSessions && m.fitsName(folder)
	})
	f.folders[[2]string{dir, folder}] = isExcluded
	return isExcluded
}

// Effect is what a rule keeps out of the listed files.
type Effect struct {
	Pattern  string   `json:"pattern"`
	Projects []string `json:"projects"`
}

// Effects has one for each rule.
func (f *Filter) Effects() []Effect {
	effects := []Effect{}
	for _, m := range f.matchers {
		projects := []string{}
		for _, file := range f.files {
			place := transcript.Locate(file.Path)
			cwd := f.cwdOf(file, place)
			if cwd != "" && slices.ContainsFunc(f.matchersOf(cwd), func(other matcher) bool { return other.Pattern == m.Pattern }) {
				projects = append(projects, transcript.Project(cwd))
			}
		}
		slices.Sort(projects)
		effects = append(effects, Effect{m.Pattern, slices.Compact(projects)})
	}
	return effects
}

func (f *Filter) matchersOf(cwd string) []matcher {
	if _, isKnown := f.matching[cwd]; !isKnown {
		f.matching[cwd] = slices.DeleteFunc(slices.Clone(f.matchers), func(m matcher) bool { return !m.matches(cwd) })
	}
	return f.matching[cwd]
}

// cwdOf returns the directory that a file's session began in, or "".
func (f *Filter) cwdOf(file source.File, place transcript.Place) (cwd string) {
	if place.SessionID != "" {
		cwd = f.firstCwd(source.File{Source: file.Source, Path: place.MainPath()})
	}
	if cwd == "" && place.Role == transcript.Conversation {
		cwd = f.firstCwd(file)
	}
	return cwd
}

func (f *Filter) firstCwd(file source.File) string {
	key := file.Source + "/" + file.Path
	if _, isKnown := f.cwds[key]; !isKnown {
		f.cwds[key] = Start(file).Cwd
	}
	return f.cwds[key]
}

// Start returns how a transcript in a source begins, as far as it can be read.
func Start(file source.File) transcript.Identity {
	opened, err := file.Open()
	if err != nil {
		return transcript.Identity{}
	}
	defer opened.Close()
	return transcript.Start(opened)
}
