package lake

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/exclude"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema"
)

// Choice names sessions, by id or by project. With both, a session must fit both.
type Choice struct {
	Sessions []string // ids or prefixes
	Project  string   // part of a path
}

// IsEmpty reports whether nothing is named.
func (c Choice) IsEmpty() bool { return len(c.Sessions) == 0 && c.Project == "" }

// session is a row of reading/sessions.sql, or one that is not archived yet.
type session struct{ SessionID, Project, ForkedFromSessionID, Description string }

func (l *Lake) sessions(ctx context.Context) ([]session, error) {
	db, err := l.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return db.All[session](ctx, schema.File("reading/sessions.sql"))
}

// file is one in the archive or in a source, with its session if it has one.
type file struct {
	archive.Place
	sessionID string
}

func (f file) folder() string { return transcript.Locate(f.Path).Folder }

func filesOf(index *archive.Index) (files []file) {
	for _, entry := range index.Entries() {
		files = append(files, file{entry.Place(), entry.SessionID})
	}
	return files
}

// chosen is what a Choice comes to.
type chosen struct {
	sessions map[string]bool
	projects []string
	// folders hold a session of those projects; true if they hold no other.
	folders map[string]bool
}

var isWholePath = regexp.MustCompile(`^(/|[A-Za-z]:)`)

// projects returns those of the sessions that --project selects.
func (c Choice) projects(sessions []session) (projects []string) {
	part := queries.ProjectPath(c.Project)
	if isWholePath.MatchString(part) {
		// It means that folder, and /home/al must not take /home/alma with it.
		part = strings.TrimRight(part, `/\`) + "/"
	}
	for _, s := range sessions {
		if c.Project != "" && s.Project != "" && exclude.Contains(s.Project, part) {
			projects = append(projects, s.Project)
		}
	}
	slices.Sort(projects)
	return slices.Compact(projects)
}

// resolve finds the chosen sessions, given the projects that --project selects.
func (c Choice) resolve(files []file, sessions []session, projects []string) (chosen, error) {
	result := chosen{sessions: map[string]bool{}, folders: map[string]bool{}}
	for _, prefix := range c.Sessions {
		id, err := sessionByPrefix(files, prefix)
		if err != nil {
			return result, err
		}
		result.sessions[id] = true
	}
	if c.Project == "" {
		return result, nil
	}
	isChosen := map[string]bool{}
	for _, s := range sessions {
		if s.Project != "" {
			isChosen[s.SessionID] = slices.Contains(projects, s.Project)
		}
	}
	if len(c.Sessions) > 0 {
		maps.DeleteFunc(result.sessions, func(id string, _ bool) bool { return !isChosen[id] })
	} else {
		result.addProjects(files, projects, isChosen)
	}
	if len(result.sessions) == 0 {
		return result, fmt.Errorf("no archived session fits --project %s: cclake query projects lists them", c.Project)
	}
	return result, nil
}

func (c *chosen) addProjects(files []file, projects []string, isChosen map[string]bool) {
	c.projects = projects
	isShared := map[string]bool{}
	for _, f := range files {
		is, isKnown := isChosen[f.sessionID]
		if is {
			c.sessions[f.sessionID], c.folders[f.folder()] = true, true
		} else if isKnown {
			isShared[f.folder()] = true
		}
	}
	for folder := range c.folders {
		c.folders[folder] = !isShared[folder]
	}
	// A session that names no directory has no project, and goes by its folder.
	for _, f := range files {
		if f.sessionID != "" && c.folders[f.folder()] {
			c.sessions[f.sessionID] = true
		}
	}
}

func (c chosen) has(f file) bool {
	if f.sessionID != "" {
		return c.sessions[f.sessionID]
	}
	_, isInFolder := c.folders[f.folder()]
	return isInFolder
}

func (c chosen) files(index *archive.Index) []restore.File {
	return restore.Choose(index.Only(func(e *archive.Entry) bool { return c.has(file{e.Place(), e.SessionID}) }))
}

// SessionByPrefix returns the one archived session whose id is or begins with prefix.
func SessionByPrefix(index *archive.Index, prefix string) (string, error) {
	return sessionByPrefix(filesOf(index), prefix)
}

func sessionByPrefix(files []file, prefix string) (string, error) {
	var ids []string
	for _, f := range files {
		id := f.sessionID
		if id == prefix && id != "" {
			return id, nil
		}
		if id != "" && len(prefix) <= len(id) && strings.EqualFold(id[:len(prefix)], prefix) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	switch {
	case len(ids) == 0 || prefix == "":
		return "", fmt.Errorf("no archived session has an id that begins with %q: cclake sessions lists them", prefix)
	case len(ids) > 1:
		return "", fmt.Errorf("%d sessions begin with %q, such as %s and %s: give more of the id", len(ids), prefix, ids[0], ids[1])
	}
	return ids[0], nil
}
