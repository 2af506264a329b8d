package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cclake/cclake/schema"
)

// A name is used where it follows from or join, is called, or is handed to a macro.
var use = regexp.MustCompile(`(?:from|join)\s+(\w+)(?:\('(\w+)'\))?|(\w+)\(`)

func (s Statement) usedNames() (names []string) {
	for _, match := range use.FindAllStringSubmatch(s.Body, -1) {
		names = append(names, match[1:]...)
	}
	return names
}

// Views returns the views and macros, each after those that it uses.
func Views() []Statement {
	all := Statements("views/*.sql")
	waiting := map[string]Statement{}
	for _, s := range all {
		waiting[s.Name] = s
	}
	var ordered []Statement
	var place func(name string)
	place = func(name string) {
		s, ok := waiting[name]
		if !ok {
			return
		}
		delete(waiting, name)
		for _, used := range s.usedNames() {
			place(used)
		}
		ordered = append(ordered, s)
	}
	for _, s := range all {
		place(s.Name)
	}
	return ordered
}

// Documentation reads a statement's comment: a description, then a line
// `column NAME: meaning` for each column, which may go on indented.
func (s Statement) Documentation() (description string, columns map[string]string) {
	var lines []string
	var column string
	columns = map[string]string{}
	for _, line := range s.Comment {
		if rest, ok := strings.CutPrefix(line, "column "); ok && strings.Contains(rest, ": ") {
			column, line, _ = strings.Cut(rest, ": ")
			columns[column] = line
		} else if column != "" {
			columns[column] += " " + strings.TrimSpace(line)
		} else if line != "" && !strings.HasPrefix(line, "param ") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " "), columns
}

// commonColumns gives the meaning of the columns that several views share.
func commonColumns() map[string]string {
	columns := map[string]string{}
	for line := range strings.Lines(schema.File("columns.txt")) {
		if name, meaning, ok := strings.Cut(line, ": "); ok && !strings.HasPrefix(line, "#") {
			columns[name] = strings.TrimSpace(meaning)
		}
	}
	return columns
}

// Uses returns the views and macros that s reads, and then those that they read.
func (s Statement) Uses() []Statement {
	unseen := map[string]Statement{}
	for _, view := range Statements("views/*.sql", "priced.sql", pricingTables) {
		unseen[view.Name] = view
	}
	delete(unseen, s.Name)
	queue := []Statement{s}
	for i := 0; i < len(queue); i++ {
		for _, name := range queue[i].usedNames() {
			if used, ok := unseen[name]; ok {
				queue = append(queue, used)
				delete(unseen, used.Name)
			}
		}
	}
	return queue[1:]
}

var beforeArguments = regexp.MustCompile(`["\s]*\(`)

// ReadsVariables reports whether the filters can reach a user's SQL: whether it
// reads a variable, itself or through a macro.
func ReadsVariables(sql string) bool {
	s := Statement{Body: beforeArguments.ReplaceAllString(strings.ToLower(sql), "(")}
	return slices.ContainsFunc(append(s.Uses(), s), func(used Statement) bool { return strings.Contains(used.Body, "getvariable(") })
}
