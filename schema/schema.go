// Package schema holds the SQL that interprets the facts in tables/: every rule
// of deduplication, attribution and pricing is written here, once. It only embeds
// the files, and internal/catalog runs them.
package schema

import (
	"embed"
	"io/fs"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"
)

//go:embed *.sql *.txt *.csv */*.sql
var files embed.FS

// Names returns the files that match a pattern, in order. There is at least one.
func Names(pattern string) []string {
	names, _ := fs.Glob(files, pattern)
	if len(names) == 0 {
		panic("no file in schema/ matches " + pattern)
	}
	return names
}

// File returns the text of a file, or of all that match a pattern.
func File(pattern string) (text string) {
	for _, name := range Names(pattern) {
		content, _ := files.ReadFile(name) // it is embedded
		text += string(content)
	}
	return text
}

// Digest changes whenever anything here does, and the catalog must be built again.
var Digest = sync.OnceValue(func() uint64 {
	hasher := xxh3.New()
	for _, name := range slices.Concat(Names("*.*"), Names("*/*")) {
		_, _ = hasher.WriteString(File(name))
	}
	return hasher.Sum64()
})
