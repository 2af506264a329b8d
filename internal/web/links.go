package web

import (
	"fmt"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/queries"
)

// rowLinks returns where each cell of a row leads, or "". The names of the columns say what they hold.
func (v *visit) rowLinks(columns []table.Column, row []any, narrowed address) []string {
	subjects := make([]queries.Subject, len(columns))
	first := map[queries.Subject]string{}
	for i, column := range columns {
		subjects[i] = queries.StyleOf(column.Name).Subject
		if _, isSet := first[subjects[i]]; !isSet && row[i] != nil {
			first[subjects[i]] = fmt.Sprint(row[i])
		}
	}
	var conversation string
	if session := first[queries.SessionSubject]; session != "" {
		conversation = v.sessionAddress(session, first[queries.AgentSubject]).String()
		if turn := first[queries.TurnSubject]; turn != "" {
			conversation = turnAddress(v.sessionAddress(session, ""), turn)
		}
	}

	links := make([]string, len(row))
	for i, value := range row {
		text, _ := value.(string)
		day, isDay := value.(table.Day)
		switch subject := subjects[i]; subject {
		case queries.NoSubject:
		case queries.AgentSubject, queries.TurnSubject, queries.TitleSubject:
			links[i] = conversation
		case queries.DaySubject, queries.WeekSubject:
			if days := map[queries.Subject]int{queries.WeekSubject: 6}[subject]; isDay {
				links[i] = daysAddress(narrowed, day, addDays(day, days)).String()
			}
		case queries.MonthSubject:
			if month, err := time.Parse("2006-01", text); err == nil {
				links[i] = daysAddress(narrowed, table.Day(month), table.Day(month.AddDate(0, 1, -1))).String()
			}
		default:
			links[i] = v.textLink(subject, text, narrowed)
		}
	}
	return links
}

func (v *visit) textLink(subject queries.Subject, text string, narrowed address) string {
	switch {
	case strings.TrimSpace(text) == "":
		return ""
	case subject == queries.SessionSubject:
		return v.sessionAddress(text, "").String()
	case subject == queries.CommandSubject:
		return v.commandLink(notebooks.CommandLine(text))
	case subject == queries.ProjectSubject:
		text = projectFilter(text)
	}
	return narrowed.With(string(subject), text).String()
}

// commandLink leads to the question that a command asks, if it is one.
func (v *visit) commandLink(words []string) string {
	if len(words) == 0 || v.Reader.Library[words[0]] == nil {
		return ""
	}
	a := address{path: v.questionAddress(words[0]).path}.With(periodParam, allDays)
	for i, word := range words {
		flag, isFlag := strings.CutPrefix(word, "--")
		value := "true"
		if i+1 < len(words) && !strings.HasPrefix(words[i+1], "--") {
			value = words[i+1]
		}
		if isFlag {
			a = a.With(flag, value)
		}
	}
	return a.String()
}
