package schema

import (
	"regexp"
	"slices"
	"strings"
)

var beforeArguments = regexp.MustCompile(`["\s]*\(`)

// ReadsVariables reports whether the filters can reach a user's SQL: whether it
// reads a variable, itself or through a macro.
func ReadsVariables(sql string) bool {
	s := Statement{SQL: beforeArguments.ReplaceAllString(strings.ToLower(sql), "(")}
	return slices.ContainsFunc(append(s.Uses(), s), func(used Statement) bool { return strings.Contains(used.SQL, "getvariable(") })
}
