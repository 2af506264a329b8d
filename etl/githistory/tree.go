package githistory

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// maxImportDepth is how far the client follows imports of imports.
const maxImportDepth = 4

// A tree is the logged paths of a repository as they stand after some commit.
type tree struct {
	repo    *repository
	entries map[string]entry
	// wanted gathers the targets of imports and links, present or not.
	wanted    map[string]bool
	documents map[string]document // by blob
}

func (t *tree) apply(changes map[string]entry) {
	for name, e := range changes {
		if strings.HasPrefix(e.mode, "100") || e.isLink() {
			t.entries[name] = e
		} else {
			delete(t.entries, name)
		}
	}
}

func (e entry) isLink() bool { return e.mode == "120000" }

// load returns the files that each folder contributes to a thread's start-up.
func (t *tree) load() (map[string][]File, error) {
	loaders := map[string]*loader{}
	for _, name := range slices.Sorted(maps.Keys(t.entries)) {
		folder, scope, ok := classify(name)
		if !ok {
			continue
		}
		if loaders[folder] == nil {
			loaders[folder] = &loader{tree: t, seen: map[string]bool{}}
		}
		if err := loaders[folder].add(name, name, scope, 0); err != nil {
			return nil, err
		}
	}
	loaded := map[string][]File{}
	for folder, l := range loaders {
		loaded[folder] = l.files
	}
	return loaded, nil
}

// classify says for which folder a file is loaded without being imported.
// AGENTS.md is not: clients began to read it only after they began to record
// what they load.
func classify(name string) (folder, scope string, ok bool) {
	if above, _, isRule := strings.Cut("./"+name, "/.claude/rules/"); isRule {
		return path.Clean(above), "Project", strings.HasSuffix(name, ".md")
	}
	folder = path.Dir(name)
	switch path.Base(name) {
	case "CLAUDE.md":
		if path.Base(folder) == ".claude" {
			folder = path.Dir(folder)
		}
		return folder, "Project", true
	case "CLAUDE.local.md":
		return folder, "Local", true
	}
	return "", "", false
}

// A loader gathers the files of one folder, each once.
type loader struct {
	*tree
	seen  map[string]bool
	files []File
}

// add loads the file at target under a name, which differs after a link.
func (l *loader) add(name, target, scope string, depth int) error {
	e, exists := l.entries[target]
	if !exists || l.seen[target] || depth > maxImportDepth {
		return nil
	}
	l.seen[target] = true
	doc, err := l.document(e)
	if err != nil {
		return err
	}
	if e.isLink() {
		return l.add(name, l.resolve(target, doc.text), scope, depth)
	}
	if doc.text == "" || doc.isConditional && strings.Contains("/"+name, "/.claude/rules/") {
		return nil
	}
	l.files = append(l.files, File{path.Join(l.repo.root, name), scope, doc.text})
	for _, reference := range doc.imports {
		imported := l.resolve(target, reference)
		if err := l.add(imported, imported, scope, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// resolve returns the path that a file refers to, or "" if it leads outside.
func (t *tree) resolve(from, reference string) string {
	absolute := path.Clean(reference)
	if !path.IsAbs(reference) {
		absolute = path.Join(t.repo.root, path.Dir(from), reference)
	}
	name, isInside := strings.CutPrefix(absolute, t.repo.root+"/")
	if !isInside || strings.HasPrefix(reference, "~") {
		return ""
	}
	t.wanted[name] = true
	return name
}

func (t *tree) document(e entry) (document, error) {
	if doc, ok := t.documents[e.blob]; ok {
		return doc, nil
	}
	content, err := t.repo.blob(e.blob)
	if err != nil {
		return document{}, err
	}
	t.documents[e.blob] = parseDocument(string(content))
	return t.documents[e.blob], nil
}
