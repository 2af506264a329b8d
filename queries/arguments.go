package queries

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/cclake/cclake/schema/catalog"
)

// Filters are the parameters that every report takes. The catalog's selected_…
// macros read their variables.
var Filters = []Param{
	{Flag: "since", Variable: "since", Type: Day, Help: "the first `day`: 2026-10-01, 20261001, or 7d for the last seven"},
	{Flag: "until", Variable: "until", Type: Day, Help: "the last `day`"},
	{Flag: "project", Variable: "project", Type: Text, Help: "only projects with this `text` in their path"},
	{Flag: "session", Variable: "session", Type: Texts, Help: "only the session with this `id` or prefix"},
	{Flag: "model", Variable: "model", Type: Text, Help: "only this `model`"},
	{Flag: "agent-type", Variable: "agent_type", Type: Text, Help: "only this `type` of agent, or main"},
	{Flag: "machine", Variable: "machine", Type: Text, Help: "only what the machine of this `name` archived"},
	{Flag: "with-subagents", Variable: "with_subagents", Type: Boolean, Help: "only sessions that started a subagent"},
	{Flag: "whole-sessions", Variable: "whole_sessions", Type: Boolean, Help: "select whole sessions by the day they began"},
}

// shorthands are those that users of ccusage know.
var shorthands = map[string]string{"since": "s", "until": "u", "project": "p", "breakdown": "b", "active": "a"}

// Arguments collects flags, to make a session of them.
type Arguments struct{ values []*flagValue }

// AddFilters defines the filters on flags.
func AddFilters(flags *pflag.FlagSet) *Arguments {
	return (&Query{}).AddFlags(flags)
}

// AddFlags defines q's parameters on flags, and the filters that they do not replace.
func (q *Query) AddFlags(flags *pflag.FlagSet) *Arguments {
	arguments := &Arguments{}
	for _, p := range slices.Concat(q.Params, Filters) {
		if flags.Lookup(p.Flag) != nil {
			continue
		}
		value := &flagValue{param: p}
		if flag := flags.VarPF(value, p.Flag, shorthands[p.Flag], p.Usage()); p.Type == Boolean {
			flag.NoOptDefVal = "true"
		}
		arguments.values = append(arguments.values, value)
	}
	return arguments
}

// Usage is the help of p's flag.
func (p Param) Usage() string {
	switch {
	case p.IsRequired && p.Type == Texts:
		return p.Help + " (required, repeatable)"
	case p.IsRequired:
		return p.Help + " (required)"
	case p.Type == Texts:
		return p.Help + " (repeatable)"
	}
	return p.Help
}

// Session returns base with the parsed flags laid over it. Days such as `7d`
// count back from today in base's zone.
func (a *Arguments) Session(base catalog.Session) (catalog.Session, error) {
	now := time.Now()
	if base.Zone != nil {
		now = now.In(base.Zone)
	}
	variables := map[string]any{}
	for _, v := range a.values {
		p, typed := v.param, v.typed
		if inherited, ok := base.Variables[p.Variable]; ok && typed == nil {
			variables[p.Variable] = inherited
			continue
		}
		if typed == nil && p.Default != "" {
			typed = []string{p.Default}
		}
		if typed == nil && p.IsRequired {
			return base, fmt.Errorf("--%s is required: %s", p.Flag, strings.ReplaceAll(p.Help, "`", ""))
		}
		if typed != nil {
			variables[p.Variable], _ = p.value(typed, now) // checked by Set and by parseParam
		}
	}
	if project, ok := variables["project"].(string); ok {
		variables["project"] = ProjectPath(project)
	}
	since, hasSince := variables["since"].(catalog.Day)
	until, hasUntil := variables["until"].(catalog.Day)
	if hasSince && hasUntil && time.Time(since).After(time.Time(until)) {
		return base, fmt.Errorf("--since %s is after --until %s", since, until)
	}
	return catalog.Session{Zone: base.Zone, Variables: variables}, nil
}

// HasFilters reports whether any flag was typed.
func (a *Arguments) HasFilters() bool {
	return slices.ContainsFunc(a.values, func(v *flagValue) bool { return v.typed != nil })
}

// Narrowing returns the filters that were typed, other than the period.
func (a *Arguments) Narrowing() (words []string) {
	for _, v := range a.values {
		if v.param.Type == Day || !slices.ContainsFunc(Filters, func(p Param) bool { return p.Variable == v.param.Variable }) {
			continue
		}
		for _, text := range v.typed {
			if words = append(words, "--"+v.param.Flag); v.param.Type != Boolean {
				words = append(words, text)
			}
		}
	}
	return words
}

// flagValue keeps what was typed, since a day cannot be resolved before --tz is read.
type flagValue struct {
	param Param
	typed []string
}

func (v *flagValue) Set(text string) error {
	if v.typed != nil && v.param.Type == Text && v.typed[0] != text {
		return fmt.Errorf("this flag takes one value, and already has %q", v.typed[0])
	}
	v.typed = append(v.typed, text)
	_, err := v.param.value(v.typed, time.Now())
	return err
}

func (v *flagValue) String() string {
	if v.param.Default == "false" {
		return ""
	}
	return v.param.Default
}

func (v *flagValue) Type() string {
	switch v.param.Type {
	case Boolean:
		return "bool"
	case Choice:
		return strings.Join(v.param.Choices, "|")
	}
	return strings.TrimSuffix(string(v.param.Type), "...")
}
