package web

import (
	"maps"
	"net/url"
	"slices"
)

// An address is a page of the site, with its state. Its methods return changed copies.
type address struct {
	path   string // escaped
	values url.Values
}

// The parameters that are the site's own begin with "_", so that no flag of a query can clash with them.
const (
	pageParam   = "_page"
	periodParam = "_period"
	formatParam = "format"
)

// With sets a parameter, or without values removes it. Empty values do not count.
func (a address) With(name string, values ...string) address {
	a.values = maps.Collect(maps.All(a.values))
	a.values[name] = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
	if len(a.values[name]) == 0 {
		delete(a.values, name)
	}
	return a
}

// Without removes parameters.
func (a address) Without(names ...string) address {
	for _, name := range names {
		a = a.With(name)
	}
	return a
}

// To keeps the parameters, on another page.
func (a address) To(path string) address { return address{path, a.values} }

// Values are the parameters, for a form to carry on.
func (a address) Values() url.Values { return a.values }

// Path is the address without its parameters.
func (a address) Path() string { return a.path }

func (a address) String() string {
	if len(a.values) == 0 {
		return a.path
	}
	return a.path + "?" + a.values.Encode()
}
