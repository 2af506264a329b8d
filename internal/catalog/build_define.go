package catalog

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cclake/cclake/internal/duck"
)

func defineAll(ctx context.Context, db *duck.DB, statements []Statement) error {
	for _, s := range statements {
		if err := define(ctx, db, s); err != nil {
			return err
		}
	}
	return nil
}

// define creates a table, a view or a macro in the catalog.
//
// DuckDB binds a definition when it is created, with all that it reads, and loads
// the syntax tree of each whenever the catalog is opened. For some hundred of them that
// takes a second of a build, and a tenth of a report. So a view's binding is put off,
// and a table macro without parameters is stored as text, which query() parses when it
// is called. Only while it is created does a variable stand in for that text.
func define(ctx context.Context, db *duck.DB, s Statement) error {
	stored, sql := s, s.SQL()
	if parameters, isTable := s.parameters(); isTable && parameters == "()" {
		text := macroHead.ReplaceAllString(s.Body, "")
		stored.Body = "() as table from query(coalesce(getvariable('cclake_stub'), " + duck.Literal(text) + "))"
		sql = "set variable cclake_stub = 'select 1';" + stored.SQL() + "; reset variable cclake_stub"
	} else if s.Kind == "view" {
		stored.Body = " with (defer_binding)" + s.Body
		sql = stored.SQL()
	}
	err := db.Exec(ctx, sql)
	if err == nil && s.IsPublic() {
		err = document(ctx, db, s)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	return nil
}

// document stores the comment of a statement in the catalog, where any DuckDB client finds it.
func document(ctx context.Context, db *duck.DB, s Statement) error {
	kind := s.Kind
	if _, isTable := s.parameters(); isTable {
		kind = "macro table"
	}
	description, own := s.Documentation()
	var script strings.Builder
	fmt.Fprintf(&script, "begin; comment on %s %s is %s;", kind, s.Name, duck.Literal(description))
	if s.Kind != "macro" {
		columns, err := db.Table(ctx, "select name from pragma_table_info("+duck.Literal(s.Name)+")")
		if err != nil {
			return err
		}
		common := commonColumns()
		for _, row := range columns.Rows {
			column := row[0].(string)
			if meaning := cmp.Or(own[column], common[column]); meaning != "" {
				fmt.Fprintf(&script, "comment on column %s.%s is %s;", s.Name, duck.Identifier(column), duck.Literal(meaning))
			}
		}
	}
	return db.Exec(ctx, script.String()+"commit")
}
