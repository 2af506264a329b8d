package catalog

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/schema"
)

// Definition is a public view, table or macro.
type Definition struct {
	Name string
	// Usage is the name, with its parameters if it is a macro.
	Usage       string
	Description string
	IsMacro     bool

	statement schema.Statement
}

// ColumnDefinition is a documented column.
type ColumnDefinition struct {
	Name, Type, Meaning string
	// IsInherited marks a column that a macro passes on with the rows of a view.
	IsInherited bool
}

var macroUsage = regexp.MustCompile(`(?s)^create macro (\w+\(.*?\))\s+as\b`)

// Definitions lists what users' SQL may rely on: views by name, then macros.
func Definitions() (definitions []Definition) {
	for _, s := range slices.Concat(schema.Views(), schema.Models(), []schema.Statement{schema.PricesTable()}) {
		if !s.IsPublic() {
			continue
		}
		d := Definition{Name: s.Name, Usage: s.Name, statement: s}
		d.Description, _ = s.Documentation()
		if match := macroUsage.FindStringSubmatch(s.SQL); match != nil {
			d.IsMacro, d.Usage = true, strings.Join(strings.Fields(match[1]), " ")
		}
		definitions = append(definitions, d)
	}
	slices.SortFunc(definitions, func(a, b Definition) int { return strings.Compare(a.Name, b.Name) })
	views := slices.DeleteFunc(slices.Clone(definitions), func(d Definition) bool { return d.IsMacro })
	return append(views, slices.DeleteFunc(definitions, func(d Definition) bool { return !d.IsMacro })...)
}

// HasColumns is false of a macro that takes arguments or gives a single value.
func (d Definition) HasColumns() bool {
	return !d.IsMacro || strings.Contains(d.statement.SQL, d.Name+"() as table")
}

// Columns describes the columns of d. Of a macro that takes arguments it knows
// just those that its comment names, and not their types.
func (db *DB) Columns(ctx context.Context, d Definition) (columns []ColumnDefinition, err error) {
	_, own := d.statement.Documentation()
	if !d.HasColumns() {
		for _, name := range slices.Sorted(maps.Keys(own)) {
			columns = append(columns, ColumnDefinition{Name: name, Meaning: own[name]})
		}
		return columns, nil
	}
	described, err := db.Table(ctx, "describe from "+d.Usage)
	if err != nil {
		return nil, err
	}
	common, inherited := schema.CommonColumns(), inheritedMeanings(d.statement)
	for _, row := range described.Rows {
		name, kind := row[0].(string), strings.ReplaceAll(strings.ToLower(row[1].(string)), "timestamp with time zone", "timestamptz")
		c := ColumnDefinition{Name: name, Type: kind, Meaning: cmp.Or(own[name], common[name], inherited[name])}
		if own[name] == "" && strings.HasPrefix(d.Description, "The rows of") {
			c.Meaning, c.IsInherited = cmp.Or(inherited[name], c.Meaning), true
		}
		columns = append(columns, c)
	}
	return columns, nil
}

// inheritedMeanings gathers the column meanings of what a macro reads, the nearest winning.
func inheritedMeanings(s schema.Statement) map[string]string {
	meanings := map[string]string{}
	if s.Kind != "macro" {
		return meanings
	}
	for _, used := range slices.Backward(s.Uses()) {
		_, own := used.Documentation()
		maps.Copy(meanings, own)
	}
	return meanings
}
