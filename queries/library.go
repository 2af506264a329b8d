package queries

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cclake/cclake/etl/typed"
)

//go:embed *.sql
var files embed.FS

// Library is a set of saved queries, by name.
type Library map[string]*Query

// Builtin returns the queries that come with cclake. Do not change them.
var Builtin = sync.OnceValue(func() Library {
	library := Library{}
	library.add(files, "")
	return library
})

// Load returns the built-in queries and those in dir, which win. dir need not exist.
func Load(dir string) Library {
	library := maps.Clone(Builtin())
	if dir != "" {
		library.add(os.DirFS(dir), dir)
	}
	return library
}

func (l Library) add(folder fs.FS, dir string) {
	entries, _ := fs.ReadDir(folder, ".")
	for _, entry := range entries {
		file := entry.Name()
		extension := filepath.Ext(file)
		if !strings.EqualFold(extension, ".sql") || strings.HasPrefix(file, ".") {
			continue
		}
		data, readErr := fs.ReadFile(folder, file)
		name := strings.Join(strings.Fields(strings.TrimSuffix(file, extension)), "-")
		query, parseErr := Parse(name, typed.Text(data))
		if dir != "" {
			query.Path = filepath.Join(dir, file)
		}
		if err := errors.Join(readErr, parseErr); err != nil {
			query.Err = fmt.Errorf("%s: %w", filepath.Join(dir, file), err)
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

// Topics lists the queries by topic: the built-in topics, then any others.
func (l Library) Topics() (listed []Topic) {
	byTopic := map[string][]*Query{}
	for _, query := range l.All() {
		byTopic[query.Topic] = append(byTopic[query.Topic], query)
	}
	for _, topic := range topics {
		if queries, ok := byTopic[topic.name]; ok {
			listed = append(listed, Topic{topic.title, queries})
			delete(byTopic, topic.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byTopic)) {
		listed = append(listed, Topic{name, byTopic[name]})
	}
	return listed
}
