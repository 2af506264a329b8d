package web

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// A period is so many days up to the last selected request, or allDays.
const defaultPeriod, allDays = "30", "all"

// period is empty if the address names its own days.
func (v *visit) period() string {
	switch filters := v.filters.values; {
	case filters.Has("since"), filters.Has("until"):
		return ""
	case filters.Has("session"):
		return cmp.Or(filters.Get(periodParam), allDays)
	default:
		return cmp.Or(filters.Get(periodParam), defaultPeriod)
	}
}

// undated is the request of the address's filters, without its period.
func (v *visit) undated() ask.Request {
	request := v.Request
	request.Filters = queries.Arguments(v.filters.Without(periodParam).values)
	return request
}

// selectPeriod turns the address's filters into those of a request.
func (v *visit) selectPeriod() error {
	request := v.undated()
	call, err := request.Bind(v.Reader.Library)
	if err != nil {
		return err
	}
	v.first, _ = call.Settings.Variables["since"].(table.Day)
	v.last, _ = call.Settings.Variables["until"].(table.Day)
	if period := v.period(); period != "" && period != allDays {
		days, err := strconv.ParseUint(period, 10, 16)
		if err != nil || days == 0 {
			return badAddress{fmt.Errorf("the period is a number of days or %q, not %q", allDays, period)}
		}
		v.last, err = v.remember(request, func() (table.Day, error) { return v.Reader.LastDay(v.ctx, request) })
		if err != nil {
			return err
		}
		v.first = addDays(v.last, 1-int(days))
		request = since(request, v.first)
		request.Filters["until"] = []string{v.last.String()}
	}
	v.request = request
	return nil
}

// inPeriod is v.request for a query that may have a default period of its own.
func (v *visit) inPeriod(query string) ask.Request {
	switch days := v.Reader.Library[query].PeriodDays; {
	case days == 0:
	case v.period() == strconv.Itoa(days): // as in a terminal, where a last day that is given ends a projection
		return v.undated()
	case v.first == table.Day{} && !v.choices().FirstRequestAt.IsZero():
		return since(v.request, table.DayOf(v.choices().FirstRequestAt.In(v.request.Location())))
	}
	return v.request
}

func since(request ask.Request, day table.Day) ask.Request {
	request.Filters = maps.Collect(maps.All(request.Filters))
	request.Filters["since"] = []string{day.String()}
	return request
}

func addDays(day table.Day, days int) table.Day { return table.Day(time.Time(day).AddDate(0, 0, days)) }

// describeDays words a period, either end of which may be open.
func describeDays(first, last table.Day) string {
	const layout = "Jan 2, 2006"
	from, to := time.Time(first), time.Time(last)
	switch {
	case from.IsZero() && to.IsZero():
		return "All time"
	case from.IsZero():
		return "Until " + to.Format(layout)
	case to.IsZero():
		return "Since " + from.Format(layout)
	case from.Equal(to):
		return to.Format("Mon, " + layout)
	case from.Year() == to.Year():
		return from.Format("Jan 2") + " – " + to.Format(layout)
	}
	return from.Format(layout) + " – " + to.Format(layout)
}
