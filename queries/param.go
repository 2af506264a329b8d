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

	"github.com/cclake/cclake/etl/typed"
	"github.com/cclake/cclake/schema/catalog"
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
	`^(\w+)(?: +as +(\w+))? +(integer|number|text\.\.\.|text|boolean|day|choice *\((.+?)\))(?: +(required)| *= *(.+))?$`)

func parseParam(declaration, help string) (Param, error) {
	match := paramSyntax.FindStringSubmatch(declaration)
	if match == nil {
		return Param{}, errors.New("want `param NAME TYPE [= DEFAULT | required]: help`, " +
			"where TYPE is integer, number, text, text..., boolean, day or choice(a, b)")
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
	if p.Type == Boolean {
		p.Default = cmp.Or(p.Default, "false")
	}
	if p.Default != "" {
		if _, err := p.value([]string{p.Default}, time.Now()); err != nil {
			return p, fmt.Errorf("default %q: %w", p.Default, err)
		}
	}
	return p, nil
}

// value converts what was typed, once or more often, to the variable's value.
func (p Param) value(texts []string, now time.Time) (any, error) {
	text := texts[len(texts)-1]
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("give a value, or leave the flag out")
	}
	switch p.Type {
	case Texts:
		return slices.Clone(texts), nil
	case Day:
		if month, err := time.Parse("2006-1", strings.ReplaceAll(text, "/", "-")); err == nil && p.Flag == "until" {
			return catalog.Day(month.AddDate(0, 1, -1)), nil
		} else if err == nil {
			return catalog.Day(month), nil
		}
		return parseDay(text, now)
	case Number:
		return typed.Number(text)
	case Integer:
		n, err := typed.Number(text)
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
		for _, choice := range p.Choices {
			if strings.EqualFold(strings.ReplaceAll(choice, "_", "-"), strings.ReplaceAll(text, "_", "-")) {
				return choice, nil
			}
		}
		return nil, fmt.Errorf("want one of %s", strings.Join(p.Choices, ", "))
	}
	return text, nil
}
