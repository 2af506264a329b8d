package catalog

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cclake/cclake/schema"
)

// document stores the comments of the SQL files in the catalog, where any
// DuckDB client finds them.
func (db *DB) document(ctx context.Context) error {
	listed, err := db.Table(ctx, "select table_name, column_name from duckdb_columns() where not internal and database_name <> 'temp'")
	if err != nil {
		return err
	}
	columnsOf := map[string][]string{}
	for _, row := range listed.Rows {
		columnsOf[row[0].(string)] = append(columnsOf[row[0].(string)], row[1].(string))
	}

	var script strings.Builder
	common := schema.CommonColumns()
	for _, s := range append(schema.Views(), schema.PricesTable(), schema.Models()[0]) {
		if !s.IsPublic() {
			continue
		}
		kind := s.Kind
		if kind == "macro" && strings.Contains(s.SQL, ") as table") {
			kind = "macro table"
		}
		description, own := s.Documentation()
		fmt.Fprintf(&script, "comment on %s %s is %s;", kind, s.Name, Literal(description))
		for _, column := range columnsOf[s.Name] {
			if meaning := cmp.Or(own[column], common[column]); meaning != "" {
				fmt.Fprintf(&script, "comment on column %s.%s is %s;", s.Name, Identifier(column), Literal(meaning))
			}
		}
	}
	return db.Exec(ctx, script.String())
}
