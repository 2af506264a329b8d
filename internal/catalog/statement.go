package catalog

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// Statement is one statement of a file in schema/. Its head says what it writes.
type Statement struct {
	File    string
	Comment []string // the lines above it, without the dashes
	// Verb is create, create or replace, insert into, delete from or update.
	Verb   string
	IsTemp bool
	// Kind is table, view or macro for what is created, and else empty.
	Kind string
	Name string
	// Body is all that follows the name.
	Body string
}

var head = regexp.MustCompile(`^(?:(create(?: or replace)?)( temp)? (table|view|macro)|(insert into|delete from|update)) (\w+|"\w+")`)

// SQL writes the statement out.
func (s Statement) SQL() string {
	temp := ""
	if s.IsTemp {
		temp = " temp"
	}
	return s.Verb + temp + " " + s.Kind + " " + s.Name + s.Body
}

func (s Statement) run(ctx context.Context, db *duck.DB) error {
	if err := db.Exec(ctx, s.SQL()); err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	return nil
}

// IsPublic reports whether users may rely on what the statement creates.
func (s Statement) IsPublic() bool {
	return s.Kind != "" && !s.IsTemp && !strings.HasPrefix(s.Name, "_")
}

// Statements parses the files of schema/ that match the patterns.
func Statements(patterns ...string) (all []Statement) {
	for _, pattern := range patterns {
		for _, name := range schema.Names(pattern) {
			statements, err := parse(path.Join("schema", name), schema.File(name))
			if err != nil {
				panic(err) // the files are embedded, and every test builds a catalog of them
			}
			all = append(all, statements...)
		}
	}
	return all
}

// parse cuts a file after each line of SQL that ends with a semicolon. It refuses
// a statement of any other form than head, since it could not tell what that writes.
func parse(file, text string) (statements []Statement, err error) {
	var comment []string
	var sql strings.Builder
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		remark, isComment := strings.CutPrefix(trimmed, "--")
		if sql.Len() == 0 && (isComment || trimmed == "") {
			if isComment {
				comment = append(comment, strings.TrimPrefix(remark, " "))
			}
			continue
		}
		if sql.Len() > 0 && head.MatchString(line) {
			return nil, fmt.Errorf("%s: no line before %.40q ends with a semicolon", file, trimmed)
		}
		sql.WriteString(line)
		if isComment || !strings.HasSuffix(trimmed, ";") {
			continue
		}
		whole := strings.TrimSuffix(strings.TrimSpace(sql.String()), ";")
		match := head.FindStringSubmatch(whole)
		if match == nil {
			return nil, fmt.Errorf("%s: %.40q does not begin with create, insert into, delete from or update", file, whole)
		}
		statements = append(statements, Statement{
			File: file, Comment: comment,
			Verb: match[1] + match[4], IsTemp: match[2] != "", Kind: match[3], Name: match[5], Body: whole[len(match[0]):],
		})
		comment = nil
		sql.Reset()
	}
	if sql.Len() > 0 {
		return nil, fmt.Errorf("%s: the last statement lacks its semicolon", file)
	}
	return statements, nil
}
