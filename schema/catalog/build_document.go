package catalog

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cclake/cclake/schema"
)

// documented returns steps that also store the comments of the SQL files in
// the catalog, where any DuckDB client finds them.
func documented(statements []schema.Statement) []*step {
	steps := stepsOf(statements)
	for _, s := range steps {
		if s.IsPublic() {
			s.then = document
		}
	}
	return steps
}

func document(ctx context.Context, db *DB, s schema.Statement) error {
	kind := s.Kind
	if kind == "macro" && strings.Contains(s.SQL, ") as table") {
		kind = "macro table"
	}
	description, own := s.Documentation()
	var script strings.Builder
	fmt.Fprintf(&script, "begin; comment on %s %s is %s;", kind, s.Name, Literal(description))
	if s.Kind != "macro" {
		columns, err := db.Table(ctx, "select name from pragma_table_info("+Literal(s.Name)+")")
		if err != nil {
			return err
		}
		common := schema.CommonColumns()
		for _, row := range columns.Rows {
			column := row[0].(string)
			if meaning := cmp.Or(own[column], common[column]); meaning != "" {
				fmt.Fprintf(&script, "comment on column %s.%s is %s;", s.Name, Identifier(column), Literal(meaning))
			}
		}
	}
	return db.Exec(ctx, script.String()+"commit")
}
