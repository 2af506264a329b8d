package lake

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/restore"
	"github.com/cclake/cclake/etl/transcript"
)

// Resumed is a session that Claude Code can resume, and what was restored for that.
type Resumed struct {
	SessionID string
	// Cwd is the directory from which Claude Code finds it, if a line records one.
	Cwd string
	restore.Result
}

// Resume restores a session, named by id or prefix, to a Claude config folder that lacks it.
func (l *Lake) Resume(ctx context.Context, session, configDir string) (r Resumed, err error) {
	reader, err := l.reader(ctx, etl.SessionsBeginning(session))
	if err != nil {
		return r, err
	}
	r.SessionID, err = SessionByPrefix(reader.Index, session)
	if err != nil {
		return r, err
	}
	files := chosen{sessions: map[string]bool{r.SessionID: true}}.files(reader.Index)
	i := slices.IndexFunc(files, func(f restore.File) bool { return f.Path == transcript.Locate(f.Path).MainPath() })
	if i < 0 {
		return r, fmt.Errorf("the archive has no main transcript of %s, so it cannot be resumed", r.SessionID)
	}
	r.Cwd, err = directoryOf(ctx, reader, files[i])
	if err != nil {
		return r, err
	}
	// Entering a worktree moves a transcript to another folder.
	projects := filepath.Join(configDir, "projects")
	if live, _ := fs.Glob(os.DirFS(projects), "*/"+r.SessionID+".jsonl"); len(live) == 0 {
		r.Result, err = restore.Write(ctx, projects, reader.Index, reader.Fetch, files, false)
	}
	return r, err
}

// directoryOf returns the working directory that a transcript's folder is named
// after, or else the first that it had. It refuses a transcript that was forgotten.
func directoryOf(ctx context.Context, reader *etl.Reader, file restore.File) (cwd string, err error) {
	place := transcript.Locate(file.Path)
	t, err := conversation.Open(ctx, reader, place.SessionID, "")
	if err != nil {
		return "", err
	}
	hasText := !file.Last.IsRedacted
	reading := t.Read(ctx, 1, t.Pages())
	for part := range reading.Parts {
		for _, m := range part {
			hasText = hasText || m.Voice == transcript.ReplyVoice
			if hasText && transcript.FolderName(m.Cwd) == place.Folder {
				return m.Cwd, nil
			}
			cwd = cmp.Or(cwd, m.Cwd)
		}
	}
	if reading.Err == nil && !hasText {
		return "", fmt.Errorf("the text of %s was forgotten, so it cannot be resumed", place.SessionID)
	}
	return cwd, reading.Err
}
