// Package flags reads the parameters of a saved query from a command line.
package flags

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/queries"
)

// shorthands are those that users of ccusage know.
var shorthands = map[string]string{"since": "s", "until": "u", "project": "p", "breakdown": "b", "active": "a"}

// Add defines a flag for each parameter of a query, or for each filter of an empty
// one. The arguments that it returns fill up as the flags are parsed.
func Add(set *pflag.FlagSet, query *queries.Query) queries.Arguments {
	arguments := queries.Arguments{}
	for _, p := range query.Parameters() {
		if set.Lookup(p.Flag) != nil {
			continue
		}
		flag := set.VarPF(value{p, arguments}, p.Flag, shorthands[p.Flag], p.Usage())
		flag.Hidden = !query.Takes(p)
		if p.Type == queries.Boolean {
			flag.NoOptDefVal = "true"
		}
	}
	return arguments
}

// Parse reads a command line such as {"agent-costs", "--by", "model"}. The filters
// and the zone of base apply unless the command line replaces them.
func Parse(library queries.Library, base ask.Request, words ...string) (ask.Call, error) {
	query, err := library.Get(words[0])
	if err != nil {
		return ask.Call{}, err
	}
	set := pflag.NewFlagSet(query.Name, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	request := base.For(words[0], Add(set, query))
	set.Func("tz", "", func(name string) (err error) {
		request.Zone, err = queries.LoadZone(name)
		return err
	})
	var call ask.Call
	err = set.Parse(words[1:])
	if err == nil && set.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %s", userinput.Quote(set.Arg(0)))
	}
	if err == nil {
		call, err = request.Bind(library)
	}
	if err != nil {
		return call, fmt.Errorf("%s: %w", query.Name, err)
	}
	return call, nil
}

// A value keeps what was typed, since a day cannot be resolved before --tz is read.
type value struct {
	param     queries.Param
	arguments queries.Arguments
}

func (v value) Set(text string) error {
	v.arguments[v.param.Flag] = append(v.arguments[v.param.Flag], text)
	_, err := v.param.Value(v.arguments[v.param.Flag], time.Now())
	return err
}

func (v value) String() string {
	if v.param.Default == "false" {
		return ""
	}
	return v.param.Default
}

func (v value) Type() string {
	switch v.param.Type {
	case queries.Boolean:
		return "bool"
	case queries.Choice:
		return strings.Join(v.param.Choices, "|")
	case queries.Choices:
		return "list"
	}
	return strings.TrimSuffix(string(v.param.Type), "...")
}
