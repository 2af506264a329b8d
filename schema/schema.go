// Package schema holds the SQL that interprets the facts in tables/: every
// rule of deduplication, attribution and pricing is written here, once.
package schema

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"
)

//go:embed *.sql *.txt *.csv resolve append views checks
var files embed.FS

// Statement is one statement of a file, with the comment above it.
type Statement struct {
	File    string
	Comment []string // its lines, without the dashes
	SQL     string
	// Kind is view, macro or table, and Name that of what it creates. Both are
	// empty for a statement that leaves nothing in the catalog.
	Kind, Name string
}

var (
	creation    = regexp.MustCompile(`^create (view|macro|table) (\w+)`)
	endOfClause = regexp.MustCompile(`;\r?\n\r?\n`)
)

func read(name string) string {
	content, err := files.ReadFile(name)
	if err != nil {
		panic(err) // the names are those of embedded files
	}
	return string(content)
}

// statements parses the files that match a pattern, in the order of their
// names. An empty line follows each statement but the last.
func statements(pattern string) []Statement {
	names, _ := fs.Glob(files, pattern)
	var all []Statement
	for _, name := range names {
		for _, text := range endOfClause.Split(read(name), -1) {
			s := Statement{File: path.Join("schema", name)}
			for text = strings.TrimSpace(text); strings.HasPrefix(text, "--"); {
				var line string
				line, text, _ = strings.Cut(text, "\n")
				s.Comment = append(s.Comment, strings.TrimRight(strings.TrimPrefix(line[2:], " "), "\r"))
				text = strings.TrimLeft(text, "\r\n")
			}
			s.SQL = strings.TrimSuffix(text, ";")
			if match := creation.FindStringSubmatch(text); match != nil {
				s.Kind, s.Name = match[1], match[2]
			}
			all = append(all, s)
		}
	}
	return all
}

// Tables creates the stored tables, without rows.
func Tables() []Statement { return statements("tables.sql") }

// Models defines the macro that the stored tables need.
func Models() []Statement { return statements("models.sql") }

// Resolve turns facts into the deduplicated rows of some or all sessions.
func Resolve() []Statement { return statements("resolve/*.sql") }

// Append stores the facts that belong to no session.
func Append() []Statement { return statements("append/*.sql") }

// Scope selects the sessions that must be resolved together with those in scope.
func Scope() string { return read("scope.sql") }

// Rates selects the rows of the table _rates from the table prices.
func Rates() string { return read("rates.sql") }

// Checks are queries that select offending rows. Each comment says what a row means.
func Checks() []Statement { return statements("checks/*.sql") }

// Digest changes whenever anything here does, and the catalog must be built again.
func Digest() uint64 {
	hasher := xxh3.New()
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			_, _ = hasher.WriteString(read(name))
		}
		return nil
	})
	return hasher.Sum64()
}
