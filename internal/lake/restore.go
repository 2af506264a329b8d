package lake

import (
	"context"
	"path/filepath"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/restore"
)

// Restore is what a restore has written.
type Restore struct {
	restore.Result
	Dir             string
	SkippedSegments []error
}

// Restore writes the files of the chosen sessions, or all for an empty choice,
// to projects/ in a folder. It overwrites nothing.
func (l *Lake) Restore(ctx context.Context, to string, choice Choice, allVersions bool) (r Restore, err error) {
	var part etl.Part
	if len(choice.Sessions) > 0 {
		part = etl.SessionsBeginning(choice.Sessions...)
	}
	reader, err := l.reader(ctx, part)
	if err != nil {
		return r, err
	}
	var files []restore.File
	if choice.IsEmpty() {
		files = restore.Choose(reader.Index)
	} else {
		var sessions []session
		if choice.Project != "" { // only then is a catalog needed
			sessions, err = l.sessions(ctx)
		}
		if err != nil {
			return r, err
		}
		c, err := choice.resolve(filesOf(reader.Index), sessions, choice.projects(sessions))
		if err != nil {
			return r, err
		}
		files = c.files(reader.Index)
	}
	r.Dir, r.SkippedSegments = filepath.Join(to, "projects"), reader.Skipped
	r.Result, err = restore.Write(ctx, r.Dir, reader.Index, reader.Fetch, files, allVersions)
	return r, err
}

func (l *Lake) reader(ctx context.Context, part etl.Part) (*etl.Reader, error) {
	if err := l.Require(); err != nil {
		return nil, err
	}
	return etl.OpenPart(ctx, l.Archive, part)
}
