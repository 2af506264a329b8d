package health

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/table"
)

// Period is the calendar day, week or month that is now running.
type Period string

// The periods of a budget. A week begins on Monday, as in the weekly report.
const (
	Day   Period = "day"
	Week  Period = "week"
	Month Period = "month"
)

// around returns the first day of the period, and of the next.
func (p Period) around(now time.Time) (start, end table.Day) {
	today := time.Time(table.DayOf(now))
	later := func(months, days int) table.Day { return table.Day(today.AddDate(0, months, days)) }
	switch p {
	case Month:
		return later(0, 1-today.Day()), later(1, 1-today.Day())
	case Week:
		sinceMonday := (int(today.Weekday()) + 6) % 7
		return later(0, -sinceMonday), later(0, 7-sinceMonday)
	default:
		return later(0, 0), later(0, 1)
	}
}

// Budget is a limit on what a period may cost, at API list prices.
type Budget struct {
	Period   Period  `json:"period"`
	LimitUSD float64 `json:"limit_usd"`
	SpentUSD float64 `json:"spent_usd"`
	// UnpricedRequests are those that SpentUSD leaves out.
	UnpricedRequests int64 `json:"unpriced_requests"`
	IsPassed         bool  `json:"is_passed"`
}

var (
	amountFirst = regexp.MustCompile(`^\$?(.+)/(day|week|month)$`)
	periodFirst = regexp.MustCompile(`^(day|week|month)[=:](.+)$`)
)

// ParseBudget reads `50/day`, `$1,200/month` or `week=300`.
func ParseBudget(text string) (Budget, error) {
	plain := periodFirst.ReplaceAllString(strings.ToLower(strings.ReplaceAll(text, " ", "")), "$2/$1")
	if match := amountFirst.FindStringSubmatch(plain); match != nil {
		if limit, err := userinput.Number(match[1]); err == nil && limit >= 0 {
			return Budget{Period: Period(match[2]), LimitUSD: limit}, nil
		}
	}
	return Budget{}, fmt.Errorf("--budget %q: want dollars and a period, such as 50/day, 300/week or 1000/month", text)
}
