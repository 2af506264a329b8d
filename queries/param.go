package queries

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/table"
)

// Type is the type of a parameter, as a header writes it.
type Type string

// The types of parameters.
const (
	Integer Type = "integer"
	Number  Type = "number"
	Text    Type = "text"
	Texts   Type = "text..."
	Boolean Type = "boolean"
	Day     Type = "day"
	Choice  Type = "choice"
	Choices Type = "choice..."
)

// Param is a flag that sets an SQL variable.
type Param struct {
	Flag       string
	Variable   string
	Type       Type
	Choices    []string
	Default    string // as the flag would be given; empty for none
	IsRequired bool
	Help       string
}

var paramSyntax = regexp.MustCompile(
	`^(\w+)(?: +as +(\w+))? +(integer|number|text\.\.\.|text|boolean|day|choice *\((.+?)\)(?:\.\.\.)?)(?: +(required)| *= *(.+))?$`)

func parseParam(declaration, help string) (Param, error) {
	match := paramSyntax.FindStringSubmatch(declaration)
	if match == nil {
		return Param{}, errors.New("want `param NAME TYPE [= DEFAULT | required]: help`, " +
			"where TYPE is integer, number, text, text..., boolean, day, choice(a, b)... or choice(a, b)")
	}
	p := Param{
		Flag:       strings.ReplaceAll(match[1], "_", "-"),
		Variable:   cmp.Or(match[2], match[1]),
		Type:       Type(match[3]),
		IsRequired: match[5] != "",
		Default:    strings.Trim(match[6], `'"`),
		Help:       help,
	}
	if match[4] != "" {
		p.Type, p.Choices = Choice, strings.Fields(strings.ReplaceAll(match[4], ",", " "))
	}
	if strings.HasSuffix(match[3], ")...") {
		p.Type = Choices
	}
	if p.Type == Boolean {
		p.Default = cmp.Or(p.Default, "false")
	}
	if p.Default != "" {
		if _, err := p.Value([]string{p.Default}, time.Now()); err != nil {
			return p, fmt.Errorf("default %q: %w", p.Default, err)
		}
	}
	return p, nil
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
	case p.Type == Choices:
		return p.Help + ": " + strings.Join(p.Choices, ", ")
	}
	return p.Help
}

// Value converts what was typed, once or more often, to the variable's value.
func (p Param) Value(texts []string, now time.Time) (any, error) {
	text := texts[len(texts)-1]
	if p.Type == Text && text != texts[0] {
		return nil, fmt.Errorf("this flag takes one value, and already has %q", texts[0])
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("give a value, or leave the flag out")
	}
	switch p.Type {
	case Texts:
		return slices.Clone(texts), nil
	case Day:
		if month, err := time.Parse("2006-1", strings.ReplaceAll(text, "/", "-")); err == nil && p.Flag == "until" {
			return table.Day(month.AddDate(0, 1, -1)), nil
		} else if err == nil {
			return table.Day(month), nil
		}
		return parseDay(text, now)
	case Number:
		return userinput.Number(text)
	case Integer:
		n, err := userinput.Number(text)
		if err != nil || n != math.Trunc(n) || math.Abs(n) > 1<<53 {
			return nil, errors.New("want a whole number, such as 20000 or 20k")
		}
		return int64(n), nil
	case Boolean:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return nil, errors.New("want true or false")
		}
		return b, nil
	case Choice:
		return p.choice(text)
	case Choices:
		return p.choices(texts)
	}
	return text, nil
}

func (p Param) choice(text string) (string, error) {
	for _, choice := range p.Choices {
		if strings.EqualFold(strings.ReplaceAll(choice, "_", "-"), strings.ReplaceAll(text, "_", "-")) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("want one of %s", strings.Join(p.Choices, ", "))
}

// choices reads a flag that repeats, or has commas. Each choice counts once.
func (p Param) choices(texts []string) (chosen []string, err error) {
	for text := range strings.SplitSeq(strings.Join(texts, ","), ",") {
		choice, err := p.choice(strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, choice) {
			chosen = append(chosen, choice)
		}
	}
	return chosen, nil
}
