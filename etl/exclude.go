package etl

import (
	"bufio"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/etl/typed"
)

// exclusion keeps projects out of the archive. It goes by a session's working
// directory wherever it can, because a folder's name is lossy: all Japanese
// names of one length give the same.
type exclusion struct {
	patterns []string
	files    []source.File
	isUsed   map[string]bool   // the patterns that have matched
	cwds     map[string]string // by the path of the transcript that names it
}

func newExclusion(patterns []string, files []source.File, isUsed map[string]bool) *exclusion {
	patterns = slices.DeleteFunc(slices.Clone(patterns), func(p string) bool { return p == "" })
	return &exclusion{patterns: patterns, files: files, isUsed: isUsed, cwds: map[string]string{}}
}

// covers reports whether a file is excluded, and whether its own session said so.
func (x *exclusion) covers(file source.File) (isExcluded, isCertain bool) {
	if len(x.patterns) == 0 {
		return false, true
	}
	folder, place := archive.Folder(file.Path), transcript.Locate(file.Path)
	var cwd string
	if place.SessionID != "" {
		cwd = x.cwdOf(source.File{Source: file.Source, Path: transcript.MainPath(folder, place.SessionID)})
	}
	if cwd == "" && place.Role == transcript.Conversation {
		cwd = x.cwdOf(file)
	}
	if cwd != "" {
		return x.matches(cwd), true
	}
	if !slices.ContainsFunc(x.patterns, func(p string) bool { return contains(folder+"-", transcript.FolderName(norm.NFC.String(p))) }) {
		return false, false
	}
	// The name may fit by chance. Then the folder's sessions all say otherwise.
	isCleared := false
	for _, other := range x.files {
		if archive.Folder(other.Path) != folder || transcript.Locate(other.Path).Role != transcript.Conversation {
			continue
		}
		if cwd := x.cwdOf(other); x.matches(cwd) {
			return true, true
		} else if cwd != "" {
			isCleared = true
		}
	}
	return !isCleared, false
}

func (x *exclusion) matches(cwd string) bool {
	matches := false
	for _, pattern := range x.patterns {
		if contains(cwd+"/", pattern) {
			matches, x.isUsed[pattern] = true, true
		}
	}
	return matches
}

// contains matches as --project does: any part, in any case, with either slash.
func contains(path, part string) bool {
	plain := func(s string) string { return strings.ToLower(strings.ReplaceAll(norm.NFC.String(s), `\`, "/")) }
	return strings.Contains(plain(path), plain(part))
}

func (x *exclusion) cwdOf(file source.File) string {
	if cwd, ok := x.cwds[file.Path]; ok {
		return cwd
	}
	var cwd string
	if info, err := os.Stat(file.OSPath()); err == nil && info.Mode().IsRegular() {
		cwd = firstCwd(file.OSPath())
	}
	x.cwds[file.Path] = cwd
	return cwd
}

func firstCwd(path string) (cwd string) {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var parser transcript.Parser
	lines := bufio.NewScanner(transform.NewReader(file, typed.Decoder()))
	for lines.Buffer(nil, transcript.MaxLineBytes); cwd == "" && lines.Scan(); {
		cwd = parser.FirstCwd(lines.Bytes())
	}
	return cwd
}
