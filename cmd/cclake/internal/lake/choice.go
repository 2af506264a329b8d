package lake

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// Choice names sessions, by id or by project. With both, a session must fit both.
type Choice struct {
	Sessions []string // ids or prefixes
	Project  string   // part of a path
	// Unarchived are more ids that a prefix may name.
	Unarchived []string
}

// IsEmpty reports whether nothing is named.
func (c Choice) IsEmpty() bool { return len(c.Sessions) == 0 && c.Project == "" }

var isWholePath = regexp.MustCompile(`^(/|[A-Za-z]:)`)

// chosen is what a Choice comes to.
type chosen struct {
	sessions map[string]bool
	projects []string
	// folders hold a session of those projects; true if they hold no other.
	folders map[string]bool
}

// Choose returns the files of the chosen sessions, or all for an empty choice.
func (l *Lake) Choose(ctx context.Context, index *archive.Index, choice Choice) ([]restore.File, error) {
	if choice.IsEmpty() {
		return restore.Choose(index), nil
	}
	c, err := l.resolve(ctx, index, choice)
	if err != nil {
		return nil, err
	}
	return c.files(index), nil
}

func (c chosen) files(index *archive.Index) []restore.File {
	return restore.Choose(index.Only(func(e *archive.Entry) bool {
		_, isInFolder := c.folders[archive.Folder(e.Path)]
		return c.sessions[e.SessionID] || e.SessionID == "" && isInFolder
	}))
}

func (l *Lake) resolve(ctx context.Context, index *archive.Index, choice Choice) (chosen, error) {
	c := chosen{sessions: map[string]bool{}, folders: map[string]bool{}}
	for _, prefix := range choice.Sessions {
		id, err := sessionByPrefix(index, prefix, choice.Unarchived...)
		if err != nil {
			return c, err
		}
		c.sessions[id] = true
	}
	if choice.Project == "" {
		return c, nil
	}
	part := queries.ProjectPath(choice.Project)
	if isWholePath.MatchString(part) {
		// It means that folder, and /home/al must not take /home/alma with it.
		part = strings.TrimRight(part, `/\`) + "/"
	}
	projects, isChosen, err := l.projects(ctx, part)
	if err != nil {
		return c, err
	}
	if len(choice.Sessions) > 0 {
		maps.DeleteFunc(c.sessions, func(id string, _ bool) bool { return !isChosen[id] })
	} else {
		c.addProjects(index, projects, isChosen)
	}
	if len(c.sessions) == 0 {
		return c, fmt.Errorf("no archived session fits --project %s: cclake query projects lists them", choice.Project)
	}
	return c, nil
}

func (c *chosen) addProjects(index *archive.Index, projects []string, isChosen map[string]bool) {
	c.projects = projects
	isShared := map[string]bool{}
	for _, entry := range index.Entries() {
		folder := archive.Folder(entry.Path)
		if is, isKnown := isChosen[entry.SessionID]; is {
			c.sessions[entry.SessionID], c.folders[folder] = true, true
		} else if isKnown {
			isShared[folder] = true
		}
	}
	for folder := range c.folders {
		c.folders[folder] = !isShared[folder]
	}
	// A session without a dated line has no project, and goes by its folder.
	for _, entry := range index.Entries() {
		if entry.SessionID != "" && c.folders[archive.Folder(entry.Path)] {
			c.sessions[entry.SessionID] = true
		}
	}
}

// projects returns those that --project selects, and for each session in the
// catalog whether it is of one.
func (l *Lake) projects(ctx context.Context, part string) (projects []string, isChosen map[string]bool, err error) {
	db, err := l.Open(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer db.Close()
	if err := db.Use(ctx, catalog.Session{Variables: map[string]any{"project": part}}); err != nil {
		return nil, nil, err
	}
	table, err := db.Table(ctx, "select session_id, project, session_key in (select session_key from matching_threads()) from _sessions")
	if err != nil {
		return nil, nil, err
	}
	isChosen = map[string]bool{}
	for _, row := range table.Rows {
		if isChosen[row[0].(string)] = row[2].(bool); row[2].(bool) {
			projects = append(projects, row[1].(string))
		}
	}
	slices.Sort(projects)
	return slices.Compact(projects), isChosen, nil
}

// sessionByPrefix returns the one session, archived or among more, whose id is
// or begins with prefix.
func sessionByPrefix(index *archive.Index, prefix string, more ...string) (string, error) {
	var ids []string
	known := slices.Clone(more)
	for _, entry := range index.Entries() {
		known = append(known, entry.SessionID)
	}
	for _, id := range known {
		if id == prefix && id != "" {
			return id, nil
		}
		if id != "" && len(prefix) <= len(id) && strings.EqualFold(id[:len(prefix)], prefix) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	switch ids = slices.Compact(ids); {
	case len(ids) == 0 || prefix == "":
		return "", fmt.Errorf("no archived session has an id that begins with %q: cclake sessions lists them", prefix)
	case len(ids) > 1:
		return "", fmt.Errorf("%d sessions begin with %q, such as %s and %s: give more of the id", len(ids), prefix, ids[0], ids[1])
	}
	return ids[0], nil
}
