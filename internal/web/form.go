package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cclake/cclake/queries"
)

// wideParam asks for every column.
const wideParam = "_wide"

// A form has a field for each parameter in a query's header.
type form struct {
	// Rest is the page's address, without what the fields send.
	Rest   address
	Fields []field
	// IsIncomplete says that a required field is empty, so that there is nothing to ask yet.
	IsIncomplete bool
}

type field struct {
	Name, Label, Help, Placeholder string
	IsRequired                     bool
	// A field has Options to choose one of, Boxes to tick, or else an input for each of Values.
	Options, Boxes []option
	Values         []string
}

func (v *visit) form(query *queries.Query) form {
	f := form{Rest: v.here.Without(pageParam, wideParam)}
	for _, p := range query.Params {
		given := v.here.values[p.Flag]
		f.Rest = f.Rest.Without(p.Flag)
		f.Fields = append(f.Fields, newField(p, given))
		f.IsIncomplete = f.IsIncomplete || p.IsRequired && len(given) == 0
	}
	if len(query.Layout.Show) > 0 {
		f.Fields = append(f.Fields, field{Name: wideParam, Label: "columns", Boxes: []option{{"true", "all", v.param(wideParam) != ""}}})
	}
	return f
}

func newField(p queries.Param, given []string) field {
	f := field{Name: p.Flag, Label: p.Flag, Help: p.Help, Placeholder: p.Default, IsRequired: p.IsRequired}
	chosen := strings.FieldsFunc(cmp.Or(strings.Join(given, ","), p.Default), func(r rune) bool { return r == ',' || r == ' ' })
	options := func(values ...string) (all []option) {
		for _, value := range values {
			all = append(all, option{value, value, slices.Contains(chosen, value)})
		}
		return all
	}
	switch {
	case p.Type == queries.Boolean && p.Default == "false":
		f.Boxes = []option{{"true", "yes", slices.Contains(chosen, "true")}}
	case p.Type == queries.Boolean: // a box that is not ticked sends nothing, which would mean the default
		f.Options = options("true", "false")
	case p.Type == queries.Choices:
		f.Boxes, f.Help = options(p.Choices...), ""
	case p.Type == queries.Choice && p.Default == "":
		f.Options = options(append([]string{""}, p.Choices...)...)
	case p.Type == queries.Choice:
		f.Options = options(p.Choices...)
	case p.Type == queries.Texts || len(given) == 0:
		f.Values = append(slices.Clone(given), "")
	default:
		f.Values = given
	}
	return f
}
