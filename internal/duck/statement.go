package duck

import (
	"context"
	"errors"
	"slices"
	"strings"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

var errNoStatement = errors.New("there is no SQL statement to run")

// A statement is one of a script, as DuckDB's own tokenizer cuts it.
type statement struct {
	// sql has an empty line for each line of the script before it, so that errors name the right one.
	sql    string
	tokens []token // without comments
	script string  // up to the statement's end
}

type token struct {
	Start           int
	TokenType, Word string
}

func (t token) is(words ...string) bool { return slices.Contains(words, strings.ToLower(t.Word)) }

func newStatement(script string, tokens []token) statement {
	start := tokens[0].Start
	return statement{strings.Repeat("\n", strings.Count(script[:start], "\n")) + script[start:], tokens, script}
}

// parse cuts a script into its statements, of which there is at least one.
func (db *DB) parse(ctx context.Context, script string) (statements []statement, err error) {
	script = validText(script)
	if err := db.checkSyntax(script); err != nil {
		return nil, err
	}
	tokens, err := db.All[token](ctx, "from sql_tokenize("+Literal(script)+") where token_type <> 'COMMENT'")
	if err != nil {
		return nil, err
	}
	first := 0
	for i, t := range append(tokens, token{Start: len(script), Word: ";"}) {
		if t.is(";") {
			if first < i {
				statements = append(statements, newStatement(script[:t.Start], tokens[first:i]))
			}
			first = i + 1
		}
	}
	if len(statements) == 0 {
		return nil, errNoStatement
	}
	return statements, nil
}

func (db *DB) checkSyntax(sql string) error {
	var extracted duckdb.ExtractedStatements
	defer duckdb.DestroyExtracted(&extracted)
	duckdb.ExtractStatements(db.conn, sql, &extracted)
	if message := duckdb.ExtractStatementsError(extracted); message != "" {
		return &Error{message}
	}
	return nil
}

// explainedBy returns what follows an EXPLAIN and its options.
func (db *DB) explainedBy(s statement) (explained statement, ok bool) {
	for i := 1; s.tokens[0].is("explain") && i < len(s.tokens); i++ {
		explained = newStatement(s.script, s.tokens[i:])
		if db.checkSyntax(explained.sql) == nil {
			return explained, true
		}
	}
	return explained, false
}

// Names returns the words of some SQL in lower case. A comment or a string literal is one word.
func (db *DB) Names(ctx context.Context, sql string) (names []string, err error) {
	err = db.QueryRow(ctx, `select list(distinct lower(trim(word, '"'))) from sql_tokenize(`+Literal(sql)+")").Scan(&names)
	return names, err
}
