package health

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/typed"
)

// Period is the calendar day, week or month that is now running.
type Period string

// The periods of a budget. A week begins on Monday, as in the weekly report.
const (
	Day   Period = "day"
	Week  Period = "week"
	Month Period = "month"
)

func (p Period) around(now time.Time) (start, end time.Time) {
	year, month, day := now.Date()
	midnight := func(month time.Month, day int) time.Time {
		return time.Date(year, month, day, 0, 0, 0, 0, now.Location())
	}
	switch p {
	case Month:
		return midnight(month, 1), midnight(month+1, 1)
	case Week:
		monday := day - (int(now.Weekday())+6)%7
		return midnight(month, monday), midnight(month, monday+7)
	default:
		return midnight(month, day), midnight(month, day+1)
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
		if limit, err := typed.Number(match[1]); err == nil && limit >= 0 {
			return Budget{Period: Period(match[2]), LimitUSD: limit}, nil
		}
	}
	return Budget{}, fmt.Errorf("--budget %q: want dollars and a period, such as 50/day, 300/week or 1000/month", text)
}
