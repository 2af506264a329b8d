package queries

import (
	"regexp"
	"slices"
	"strings"
)

// Style is how a column is shown to a person. The column's name decides it, by
// the conventions in docs/guide/writing-queries.md, so that no renderer needs to know one.
type Style struct {
	Heading string
	Unit    Unit
	Fit     Fit
	Subject Subject
	// IsEssential keeps a column in a table that is too wide, and when it is empty.
	IsEssential bool
	// IsCost marks dollars whose total is a lower bound if a column that CountsUnpriced is not zero.
	IsCost, CountsUnpriced bool
	// IsCostShare marks a fraction of a cost, which leaves out what has no price.
	IsCostShare bool
	// IsTokenCount marks a raw count of tokens, which gives way to names.
	IsTokenCount bool
	// IsDrawing marks text that is laid out already, as the plan of EXPLAIN is.
	IsDrawing bool
}

// AddressSuffix ends the name of a column that says where in raw/ the text of another is.
const AddressSuffix = "_address"

// Unit is what the numbers of a column measure.
type Unit int

// The units that a column's name can state.
const (
	NoUnit    Unit = iota
	Dollars        // cost_usd
	UnitPrice      // usd_per_request
	Average        // requests_per_run, round_trips_median
	Share          // cost_share, a fraction
	Ratio          // cost_ratio, startup_multiple
	Size           // input_tokens, instruction_chars
	Rate           // tokens_per_char
	Estimate       // slope, slope_low, r_squared
	Intercept      // of a fitted line
	Label          // year, line_id
)

// Fit is how text goes into less room than it wants.
type Fit int

// The ways to fit text.
const (
	Wrap      Fit = iota
	OwnLine       // a command or a setting, which must stay whole to be copied
	WrapWords     // names that users copy, which stay whole
	CutRight
	CutLeft     // a path, whose end says most
	CutToPrefix // an id, whose prefix is accepted for it
)

var tokenClass = regexp.MustCompile(`^(input|output|cache_read|cache_write)_tokens$`)

// StyleOf reads the name of a column.
func StyleOf(name string) Style {
	return Style{
		Heading:        headingOf(name),
		Unit:           unitOf(name),
		Fit:            fitOf(name),
		Subject:        subjectOf(name),
		IsEssential:    name == "cost_usd",
		IsCost:         strings.HasSuffix(name, "cost_usd"),
		CountsUnpriced: name == "unpriced_requests",
		IsCostShare: strings.HasSuffix(name, "cost_share") ||
			slices.Contains([]string{"saving_share", "period_share", "subagent_share", "nested_share"}, name),
		IsTokenCount: tokenClass.MatchString(name),
		IsDrawing:    name == "explain_value",
	}
}

func unitOf(name string) Unit {
	words := strings.Split(strings.ToLower(name), "_")
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch last := words[len(words)-1]; {
	case last == "share", has("share") && !has("usd", "tokens"):
		return Share
	case last == "ratio", last == "multiple":
		return Ratio
	case has("usd") && strings.Contains(name, "per_request"):
		return UnitPrice
	case has("usd"):
		return Dollars
	case strings.Contains(name, "slope"), name == "r_squared":
		return Estimate
	case name == "intercept":
		return Intercept
	case last == "id", last == "year", last == "key", last == "hash":
		return Label
	case has("tokens", "chars", "bytes") && strings.Contains(name, "_per_"):
		return Rate
	case has("tokens", "chars", "bytes"):
		return Size
	case has("per", "mean", "median", "equivalents"):
		return Average
	}
	return NoUnit
}

func fitOf(name string) Fit {
	switch last := name[strings.LastIndexByte(name, '_')+1:]; {
	case strings.HasSuffix(name, "session_id"):
		return CutToPrefix
	case last == "project", last == "path":
		return CutLeft
	case last == "title", last == "description", last == "prompt":
		return CutRight
	case name == "command", name == "setting":
		return OwnLine
	case name == "model":
		return WrapWords
	}
	return Wrap
}

// headingOf makes "Cache read" of cache_read_tokens, and "Started" of started_at.
func headingOf(name string) string {
	words := strings.Split(name, "_")
	isTokenClass := slices.Contains([]string{"input", "output", "cache", "context"}, words[0])
	var kept []string
	for i, word := range words {
		isFirst, isLast := i == 0, i == len(words)-1
		switch {
		case isFirst && isLast:
		case word == "usd", word == "", isFirst && word == "is", isLast && (word == "at" || word == "id"),
			word == "tokens" && isTokenClass:
			continue
		}
		kept = append(kept, word)
	}
	heading := []rune(strings.Join(kept, " "))
	if len(heading) == 0 {
		return name
	}
	return strings.ToUpper(string(heading[0])) + string(heading[1:])
}

// Style is that of the column's name, under the layout's label and unit if it has them.
func (l Layout) Style(name string) Style {
	style := StyleOf(name)
	if label := l.Labels[name]; label != "" {
		style.Heading = label
	}
	if slices.Contains(l.UnitPrices, name) {
		style.Unit = UnitPrice
	}
	return style
}
