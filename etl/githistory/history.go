// Package githistory reads the past versions of a repository's instruction
// files, for the transcripts that are too old to record them. It reads only
// commits of that repository, never a working file or a path outside it.
package githistory

import (
	"context"
	"maps"
	"path"
	"slices"
	"time"
)

// Version is what one folder of a repository told Claude Code from a commit on.
// A thread loads the versions of its own folder and of those above it.
type Version struct {
	Repository  string    `json:"repository"` // absolute, with slashes
	Folder      string    `json:"folder"`     // likewise
	Commit      string    `json:"commit"`
	CommittedAt time.Time `json:"committed_at"`
	Files       []File    `json:"files"`
}

// File is an instruction file or an import, as the client would have loaded it.
type File struct {
	Path    string `json:"path"` // absolute, with slashes
	Scope   string `json:"type"`
	Content string `json:"content"`
}

// Read returns the versions along the first parents of HEAD, oldest first, or
// none if no commit has an instruction file. The top folder has a version from
// the first commit on, so that having no file differs from being unknown.
func Read(ctx context.Context, dir string) ([]Version, error) {
	repo, err := openRepository(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer repo.close()

	// Which files are imported shows only in the files that import them, so
	// replay until the log covers every path that was looked for.
	followed, documents := map[string]bool{}, map[string]document{}
	for {
		commits, err := repo.log(ctx, slices.Sorted(maps.Keys(followed)))
		if err != nil {
			return nil, err
		}
		known := len(followed)
		versions, err := replay(commits, &tree{repo, map[string]entry{}, followed, documents})
		if err != nil {
			return nil, err
		}
		if len(followed) > known {
			continue
		}
		if !slices.ContainsFunc(versions, func(v Version) bool { return len(v.Files) > 0 }) {
			return nil, nil
		}
		return versions, nil
	}
}

func replay(commits []commit, t *tree) ([]Version, error) {
	var versions []Version
	inForce := map[string][]File{}
	var at time.Time
	for i, c := range commits {
		t.apply(c.changes)
		// Clocks differ and commits share seconds, so each time is made later than the one before.
		at = at.Add(time.Microsecond)
		if c.at.After(at) {
			at = c.at
		}
		loaded, err := t.load()
		if err != nil {
			return nil, err
		}
		folders := map[string][]File{".": nil}
		maps.Copy(folders, inForce)
		maps.Copy(folders, loaded)
		for _, folder := range slices.Sorted(maps.Keys(folders)) {
			if i == 0 || !slices.Equal(loaded[folder], inForce[folder]) {
				versions = append(versions, Version{t.repo.root, path.Join(t.repo.root, folder), c.id, at, loaded[folder]})
			}
		}
		inForce = loaded
	}
	return versions, nil
}
