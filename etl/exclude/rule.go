// Package exclude decides which projects stay out of an archive.
package exclude

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Rule keeps out the projects whose path has a part, in any case and with either slash.
type Rule struct {
	// Pattern is that part. It may have the wildcards of a shell, and ** for any folders.
	Pattern string `json:"pattern"`
	// Targets are where its links have led. A transcript names the real folder.
	Targets []string `json:"targets,omitempty"`
	// ForgottenBy is set for a project that format 1 was told to forget, to the
	// machine that asked. Pattern is then the project's whole path.
	ForgottenBy string `json:"forgotten_by,omitempty"`
	// Folders are the hashes of project folders that have held its sessions under a
	// name that does not show it. Their memory outlives those sessions.
	Folders []archive.Hash `json:"-"`
}

// Resolved returns the rule with the present targets of its links added.
func (r Rule) Resolved() Rule {
	if !filepath.IsAbs(r.Pattern) || r.ForgottenBy != "" {
		return r
	}
	// A link can be any leading part of the pattern, and the rest need not exist.
	whole := filepath.Clean(r.Pattern)
	for lead := whole; lead != filepath.Dir(lead); lead = filepath.Dir(lead) {
		matches, _ := filepath.Glob(lead)
		for _, match := range append(matches, lead) {
			target, err := filepath.EvalSymlinks(match)
			if err == nil && target != match {
				r.Targets = append(slices.Clip(r.Targets), target+whole[len(lead):]+"/")
			}
		}
	}
	r.Targets = slices.Compact(slices.Sorted(slices.Values(r.Targets)))
	return r
}

// Is reports whether the rule has that pattern, with or without a last slash.
func (r Rule) Is(pattern string) bool {
	return strings.TrimRight(plain(r.Pattern), "/") == strings.TrimRight(plain(pattern), "/")
}

// Patterns returns those of the rules.
func Patterns(rules []Rule) (patterns []string) {
	for _, rule := range rules {
		patterns = append(patterns, rule.Pattern)
	}
	return patterns
}

// Contains reports whether the path of a directory has a part, as --project means it.
func Contains(directory, part string) bool {
	return strings.Contains(plain(directory)+"/", plain(part))
}

func plain(path string) string {
	return strings.ToLower(strings.ReplaceAll(norm.NFC.String(path), `\`, "/"))
}

// matcher is a rule, ready to match.
type matcher struct {
	Rule
	path, folder *regexp.Regexp
}

var wildcard = regexp.MustCompile(`\*\*/?|\*|\?|\[[!^]?[^\]/]+\]`)

func (r Rule) compile() matcher {
	var paths, folders []string
	for _, pattern := range append([]string{r.Pattern}, r.Targets...) {
		pattern = plain(pattern)
		// Brackets may be part of a name, so a pattern also stands for itself.
		paths = append(paths, regexp.QuoteMeta(pattern), translate(pattern, regexp.QuoteMeta))
		folders = append(folders, transcript.FolderName(pattern), translate(pattern, transcript.FolderName))
	}
	if r.ForgottenBy != "" {
		paths = []string{"^" + regexp.QuoteMeta(plain(r.Pattern)) + "/$"}
		folders = []string{"^" + transcript.FolderName(plain(r.Pattern)) + "-($|-claude-worktrees-)"}
	}
	return matcher{r, regexp.MustCompile(strings.Join(paths, "|")), regexp.MustCompile(strings.Join(folders, "|"))}
}

// translate turns wildcards into a regular expression, and the rest through literal.
func translate(pattern string, literal func(string) string) string {
	texts := wildcard.Split(pattern, -1)
	expression := literal(texts[0])
	for i, card := range wildcard.FindAllString(pattern, -1) {
		switch card {
		case "**", "**/":
			card = ".*"
		case "*":
			card = "[^/]*"
		case "?":
			card = "[^/]"
		default:
			card = strings.Replace(card, "[!", "[^", 1)
		}
		if _, err := regexp.Compile(card); err != nil { // such as [z-a]
			card = regexp.QuoteMeta(card)
		}
		expression += card + literal(texts[i+1])
	}
	return expression
}

// matches reports whether a working directory is kept out, under any of its paths.
func (m matcher) matches(cwd string) bool {
	paths := []string{cwd, transcript.Project(cwd)}
	if real, err := filepath.EvalSymlinks(cwd); err == nil {
		paths = append(paths, real)
	}
	return slices.ContainsFunc(paths, func(path string) bool { return m.path.MatchString(plain(path) + "/") })
}

func (m matcher) fitsName(folder string) bool {
	return m.folder.MatchString(strings.ToLower(folder) + "-")
}
