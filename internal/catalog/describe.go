package catalog

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/duck"
)

// Definition is a public view, table or macro.
type Definition struct {
	Name string
	// Usage is the name, with its parameters if it is a macro.
	Usage       string
	Description string
	IsMacro     bool

	statement Statement
}

// ColumnDefinition is a documented column.
type ColumnDefinition struct {
	Name, Type, Meaning string
	// IsInherited marks a column that a macro passes on with the rows of a view.
	IsInherited bool
}

var macroHead = regexp.MustCompile(`(?s)^(\(.*?\))\s+as(\s+table)?\b`)

// parameters returns those of a macro, in their brackets, and whether it gives rows.
func (s Statement) parameters() (list string, isTable bool) {
	match := macroHead.FindStringSubmatch(s.Body)
	if s.Kind != "macro" || match == nil {
		return "", false
	}
	return strings.Join(strings.Fields(match[1]), " "), match[2] != ""
}

// Definitions lists what users' SQL may rely on: views by name, then macros.
func Definitions() (definitions []Definition) {
	for _, s := range Statements("views/*.sql", "models.sql", "priced.sql", pricingTables) {
		if !s.IsPublic() {
			continue
		}
		parameters, _ := s.parameters()
		d := Definition{Name: s.Name, Usage: s.Name + parameters, IsMacro: s.Kind == "macro", statement: s}
		d.Description, _ = s.Documentation()
		definitions = append(definitions, d)
	}
	slices.SortFunc(definitions, func(a, b Definition) int { return strings.Compare(a.Name, b.Name) })
	views := slices.DeleteFunc(slices.Clone(definitions), func(d Definition) bool { return d.IsMacro })
	return append(views, slices.DeleteFunc(definitions, func(d Definition) bool { return !d.IsMacro })...)
}

// DefinitionNames lists the names of the Definitions.
func DefinitionNames() (names []string) {
	for _, d := range Definitions() {
		names = append(names, d.Name)
	}
	return names
}

// FindDefinition takes a name in any case, and a macro's with or without its brackets.
func FindDefinition(typed string) (Definition, bool) {
	name, _, _ := strings.Cut(strings.ToLower(typed), "(")
	for _, d := range Definitions() {
		if d.Name == name {
			return d, true
		}
	}
	return Definition{}, false
}

// Summary is the first sentence of the description.
func (d Definition) Summary() string {
	if first, _, hasMore := strings.Cut(d.Description, ". "); hasMore {
		return first + "."
	}
	return d.Description
}

// HasColumns is false of a macro that takes arguments or gives a single value.
func (d Definition) HasColumns() bool {
	parameters, isTable := d.statement.parameters()
	return !d.IsMacro || isTable && parameters == "()"
}

// Columns describes the columns of d. Of a macro that takes arguments it knows
// just those that its comment names, and not their types.
func Columns(ctx context.Context, db *duck.DB, d Definition) (columns []ColumnDefinition, err error) {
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
	common, inherited := commonColumns(), inheritedMeanings(d.statement)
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
func inheritedMeanings(s Statement) map[string]string {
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
