package lake

import (
	"fmt"
	"io/fs"
	"os"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
	"github.com/cclake/cclake/etl/transcript"
)

// Originals returns the files in the sources, which no forget reaches, by session.
func Originals(sources []source.Source) (paths map[string][]string, unlisted []error) {
	paths = map[string][]string{}
	for _, s := range sources {
		files, problems := s.List()
		unlisted = append(unlisted, problems...)
		for _, file := range files {
			id := transcript.Locate(file.Path).SessionID
			paths[id] = append(paths[id], file.OSPath())
		}
	}
	return paths, unlisted
}

// Unerasable names the damaged and stray segments, which cannot be read and so not redacted.
func (l *Lake) Unerasable() (problems []error) {
	add := func(dir string, names []string) {
		for _, name := range names {
			problems = append(problems, fmt.Errorf("%s is no sound segment, and may still hold the text: delete it", l.Archive.Path(dir, name)))
		}
	}
	damaged, _ := fs.Glob(os.DirFS(l.Archive.Path(archive.DamagedDir)), "*.parquet")
	add(archive.DamagedDir, damaged)
	_, strays, _ := l.Archive.Segments() // the forget has just listed them
	add(archive.RawDir, strays)
	return problems
}
