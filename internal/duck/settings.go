package duck

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/table"
)

// Settings is the state that a query reads beside the data.
type Settings struct {
	// Zone decides where days begin. Nil is the local zone.
	Zone *time.Location
	// Variables are what getvariable() returns. See Literal for their types.
	Variables map[string]any
}

// Statements returns the SQL that sets up s on a new connection.
func (s Settings) Statements() []string {
	return s.changesFrom(Settings{})
}

// ShellSetup returns the SQL that sets up s in a stock shell, and keeps that off the network.
func (s Settings) ShellSetup() string {
	return strings.Join(append(s.Statements(), "set autoinstall_known_extensions = false;"), " ")
}

func (s Settings) changesFrom(old Settings) (statements []string) {
	switch s.Zone {
	case old.Zone:
	case nil:
		statements = append(statements, "reset TimeZone;")
	default:
		statements = append(statements, "set TimeZone = "+Literal(s.Zone.String())+";")
	}
	for name := range old.Variables {
		if _, kept := s.Variables[name]; !kept {
			statements = append(statements, "reset variable "+Identifier(name)+";")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Variables)) {
		statements = append(statements, SetVariable(name, s.Variables[name]))
	}
	return statements
}

// Use makes s the connection's state, and undoes what an earlier Use set.
func (db *DB) Use(ctx context.Context, s Settings) error {
	statements := s.changesFrom(db.settings)
	db.settings = Settings{s.Zone, maps.Clone(s.Variables)}
	return db.Exec(ctx, strings.Join(statements, "\n"))
}

// SetVariable returns the SQL that gives a variable a value.
func SetVariable(name string, value any) string {
	return "set variable " + Identifier(name) + " = " + Literal(value) + ";"
}

// Identifier quotes a name for SQL.
func Identifier(name string) string {
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// Literal writes nil, a bool, an int, an int64, a float64, a string, a
// []string or a list of those, a Day or a time.Time as SQL. Any other value is written as its text.
func Literal(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case bool, int, int64:
		return fmt.Sprint(v)
	case float64:
		return Literal(strconv.FormatFloat(v, 'g', -1, 64)) + "::double"
	case table.Day:
		return "date " + Literal(v.String())
	case time.Time:
		return "timestamptz " + Literal(v.UTC().Format(time.RFC3339Nano))
	case []string:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = Literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]::varchar[]"
	case [][]string:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = Literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return "'" + strings.ReplaceAll(validText(fmt.Sprint(value)), "'", "''") + "'"
}

// validText is needed because DuckDB takes only valid UTF-8, and a NUL would end the statement.
func validText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// EscapeGlob returns the pattern that matches just this path. DuckDB takes
// every file name for a pattern.
func EscapeGlob(path string) string { return globEscaper.Replace(path) }
