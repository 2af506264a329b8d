package queries

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/cclake/cclake/schema/catalog"
)

// Call is a saved query with its arguments.
type Call struct {
	Query   *Query
	Session catalog.Session
}

// Call reads a command line such as {"agent-costs", "--by", "model"}. The
// filters and the zone of base apply unless the command line replaces them.
func (l Library) Call(base catalog.Session, name string, args ...string) (Call, error) {
	query, err := l.Get(name)
	if err != nil {
		return Call{}, err
	}
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	arguments := query.AddFlags(flags)
	zone := flags.String("tz", "", "")
	err = flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if err == nil && flags.Changed("tz") {
		base.Zone, err = LoadZone(*zone)
	}
	if err == nil {
		base, err = arguments.Session(base)
	}
	if err != nil {
		return Call{}, fmt.Errorf("%s: %w", name, err)
	}
	return Call{query, base}, nil
}

// Script returns SQL that gives the same rows in a DuckDB shell, even one in
// which an earlier script has set filters.
func (c Call) Script() string {
	var resets, lines []string
	for _, p := range slices.Concat(Filters, c.Query.Params) {
		reset := "reset variable " + catalog.Identifier(p.Variable) + ";"
		if _, isSet := c.Session.Variables[p.Variable]; !isSet && !slices.Contains(resets, reset) {
			resets = append(resets, reset)
		}
	}
	if c.Session.Zone == nil {
		resets = append(resets, "reset TimeZone;")
	}
	for line := range slices.Chunk(resets, 3) {
		lines = append(lines, strings.Join(line, " "))
	}
	lines = append(lines, c.Session.Statements()...)
	return strings.Join(lines, "\n") + "\n\n" + strings.TrimSpace(c.Query.SQL) + "\n"
}

// IsNarrowed reports whether the rows cover less than the filters select.
func (c Call) IsNarrowed() bool {
	value := c.Session.Variables[c.Query.Narrows]
	return c.Query.Narrows == "always" || value != nil && value != false
}
