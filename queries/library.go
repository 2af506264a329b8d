package queries

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cclake/cclake/etl/userinput"
)

//go:embed *.sql
var files embed.FS

// Library is a set of saved queries, by name.
type Library map[string]*Query

// Builtin returns the queries that come with cclake. Do not change them.
var Builtin = sync.OnceValue(func() Library {
	library := Library{}
	library.add(files, "", func(name string) (string, error) {
		data, err := files.ReadFile(name)
		return string(data), err
	})
	return library
})

// Load returns the built-in queries and those in dir, which win. dir need not exist.
func Load(dir string) Library {
	library := maps.Clone(Builtin())
	if dir != "" {
		library.add(os.DirFS(dir), dir, userinput.ReadFile)
	}
	return library
}

func (l Library) add(folder fs.FS, dir string, read func(path string) (string, error)) {
	entries, _ := fs.ReadDir(folder, ".")
	for _, entry := range entries {
		file := entry.Name()
		extension := filepath.Ext(file)
		if !strings.EqualFold(extension, ".sql") || strings.HasPrefix(file, ".") {
			continue
		}
		path := filepath.Join(dir, file)
		text, readErr := read(path)
		name := strings.Join(strings.Fields(strings.TrimSuffix(file, extension)), "-")
		query, err := Parse(name, text)
		if dir != "" {
			query.Path = path
		}
		query.Err = readErr
		if err != nil {
			query.Err = fmt.Errorf("%s: %w", path, err)
		}
		l[name] = query
	}
}

// Get returns the valid query of that name.
func (l Library) Get(name string) (*Query, error) {
	query, ok := l[name]
	if !ok {
		return nil, fmt.Errorf("unknown query %q: `cclake query` lists them", name)
	}
	return query, query.Err
}

// All lists the queries by name.
func (l Library) All() []*Query {
	return slices.SortedFunc(maps.Values(l), func(a, b *Query) int { return strings.Compare(a.Name, b.Name) })
}
