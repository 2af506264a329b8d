package queries

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A directive is a line of the header such as `param n integer: help`, split at
// its first word and at its colon.
type directive struct {
	line                   int
	keyword, subject, text string
}

// Parse reads the text of a saved query. Even with an error it returns as much
// of the query as it understood.
func Parse(name, sql string) (*Query, error) {
	query := &Query{Name: name, SQL: sql}
	prose, directives := splitHeader(query.SQL)
	question, help, _ := strings.Cut(prose, "\n\n")
	query.Question, query.Help = strings.ReplaceAll(question, "\n", " "), strings.Trim(help, "\n")
	for _, d := range directives {
		if err := query.apply(d); err != nil {
			return query, fmt.Errorf("line %d: %w", d.line, err)
		}
	}
	query.Layout.Bar = cmp.Or(query.Layout.Bar, query.Layout.defaultBar())
	return query, nil
}

func splitHeader(sql string) (prose string, directives []directive) {
	var lines []string
	number, inDirective := 0, false
	for line := range strings.Lines(sql) {
		number++
		comment, isComment := strings.CutPrefix(strings.TrimSpace(strings.Map(plainSpace, line)), "--")
		if !isComment && comment == "" && len(lines)+len(directives) == 0 {
			continue
		}
		if !isComment {
			break
		}
		comment = strings.TrimPrefix(comment, " ")
		if inDirective && comment != strings.TrimSpace(comment) {
			last := &directives[len(directives)-1]
			last.text = strings.TrimSpace(last.text + " " + strings.TrimSpace(comment))
			continue
		}
		var d directive
		if d, inDirective = parseDirective(comment); inDirective {
			d.line = number
			directives = append(directives, d)
		} else {
			lines = append(lines, comment)
		}
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n"), directives
}

// plainSpace replaces the no-break and other spaces of text that was pasted from a page.
func plainSpace(char rune) rune {
	if unicode.Is(unicode.Zs, char) {
		return ' '
	}
	return char
}

func parseDirective(line string) (d directive, ok bool) {
	// A colon within a word, as in a default of `a:b`, does not end the subject.
	head, text, hasColon := strings.Cut(line+" ", ": ")
	keyword, subject, _ := strings.Cut(strings.TrimSpace(head), " ")
	d = directive{keyword: keyword, subject: strings.TrimSpace(subject), text: strings.TrimSpace(text)}
	switch keyword {
	case "param":
		return d, true
	case "label":
		return d, hasColon && !strings.Contains(d.subject, " ")
	case "topic", "show", "drop", "total", "bar", "unit-price", "period", "compared", "narrows", "layout", "empty", "example":
		return d, hasColon && subject == ""
	}
	return d, false
}

func (q *Query) apply(d directive) error {
	columns := strings.Fields(strings.ReplaceAll(d.text, ",", " "))
	switch d.keyword {
	case "topic":
		q.Topic = d.text
	case "empty":
		q.Empty = d.text
	case "example":
		q.Examples = append(q.Examples, d.text)
	case "show":
		q.Layout.Show = append(q.Layout.Show, columns...)
	case "drop":
		q.Layout.Drop = append(q.Layout.Drop, columns...)
	case "total":
		q.Layout.Total = append(q.Layout.Total, columns...)
	case "bar":
		q.Layout.Bar = d.text
	case "unit-price":
		q.Layout.UnitPrices = append(q.Layout.UnitPrices, columns...)
	case "period":
		if _, err := fmt.Sscanf(d.text, "%d days", &q.PeriodDays); err != nil || q.PeriodDays < 1 {
			return errors.New("want a period such as `30 days`")
		}
	case "compared":
		q.Layout.Compared = d.text
	case "narrows":
		q.Narrows = d.text
	case "label":
		if q.Layout.Labels == nil {
			q.Layout.Labels = map[string]string{}
		}
		q.Layout.Labels[d.subject] = d.text
	case "layout":
		if q.Layout.IsTransposed = d.text == "transposed"; !q.Layout.IsTransposed {
			return errors.New("the only layout is `transposed`")
		}
	case "param":
		param, err := parseParam(d.subject, d.text)
		if err != nil {
			return err
		}
		if slices.Contains(reservedFlags, param.Flag) || q.hasFlag(param.Flag) {
			return fmt.Errorf("the flag --%s is taken: give the parameter another name", param.Flag)
		}
		q.Params = append(q.Params, param)
	}
	return nil
}

// reservedFlags mean the same on every query.
var reservedFlags = []string{"archive", "format", "fresh", "help", "json", "show-sql", "source", "tz", "wide"}

func (q *Query) hasFlag(flag string) bool {
	return slices.ContainsFunc(q.Params, func(p Param) bool { return p.Flag == flag })
}
