package queries

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/schema"
)

// Arguments are the values given for parameters, as they were typed, by the name of the flag.
type Arguments map[string][]string

// Variables are what getvariable() returns in a query, by name.
type Variables map[string]any

// Filters returns the parameters that every query takes. Each is declared in
// schema/views/filters.sql, above the macro that applies it.
var Filters = sync.OnceValue(func() []Param {
	declarations := regexp.MustCompile(`(?m)^-- param .*`).FindAllString(schema.File("views/filters.sql"), -1)
	query, err := Parse("filters", strings.Join(declarations, "\n"))
	if err != nil {
		panic(err) // the file is embedded, and tested
	}
	for i := range query.Params {
		query.Params[i].Default = "" // a filter that is not given is null
	}
	return query.Params
})

// IsFilter reports whether p sets the variable of a filter.
func (p Param) IsFilter() bool {
	return slices.ContainsFunc(Filters(), func(filter Param) bool { return filter.Variable == p.Variable })
}

// Parameters returns q's own parameters, and then those of the filters and of the
// order whose flags they leave free.
func (q *Query) Parameters() []Param {
	shared := slices.Clone(Filters())
	if q.Name != "" {
		shared = append(shared, sortParam, limitParam)
	}
	return slices.Concat(q.Params, slices.DeleteFunc(shared, func(p Param) bool { return q.hasFlag(p.Flag) }))
}

// Bind converts arguments to the values of q's variables. Where the arguments leave a
// filter unset, it is taken from filters. Days such as 7d count back from now.
func (q *Query) Bind(arguments, filters Arguments, now time.Time) (Variables, error) {
	if err := q.checkNames(arguments); err != nil {
		return nil, err
	}
	variables := Variables{}
	for _, p := range q.Parameters() {
		texts := arguments[p.Flag]
		if len(texts) == 0 && p.IsFilter() {
			texts = filters[p.Flag]
		}
		switch {
		case len(texts) > 0 && !q.Takes(p):
			return nil, fmt.Errorf("--%s is for an archive, and %s reads exports", p.Flag, q.Name)
		case len(texts) == 0 && p.IsRequired:
			return nil, fmt.Errorf("--%s is required: %s", p.Flag, strings.ReplaceAll(p.Help, "`", ""))
		case len(texts) == 0 && p.Default == "":
			continue
		case len(texts) == 0:
			texts = []string{p.Default}
		}
		value, err := p.Value(texts, now)
		if err != nil {
			return nil, fmt.Errorf("--%s %q: %w", p.Flag, texts[len(texts)-1], err)
		}
		variables[p.Variable] = value
	}
	if project, ok := variables["project"].(string); ok {
		variables["project"] = projectFilter(project)
	}
	since, hasSince := variables["since"].(table.Day)
	until, hasUntil := variables["until"].(table.Day)
	if hasSince && hasUntil && time.Time(since).After(time.Time(until)) {
		return nil, fmt.Errorf("--since %s is after --until %s", since, until)
	}
	return variables, nil
}

func (q *Query) checkNames(arguments Arguments) error {
	var known []string
	for _, p := range q.Parameters() {
		known = append(known, p.Flag)
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown argument %q: there are %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// Words spells the arguments for some parameters as a command line.
func (a Arguments) Words(params []Param) (words []string) {
	for _, p := range params {
		for _, text := range a[p.Flag] {
			switch {
			case p.Type != Boolean:
				words = append(words, "--"+p.Flag, text)
			case text == "true":
				words = append(words, "--"+p.Flag)
			}
		}
	}
	return words
}
