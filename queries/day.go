package queries

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/internal/table"
)

// parseDay reads a day. `7d` is the first of the seven days that end today.
// Forms that start with the day or the month are ambiguous, and are refused.
func parseDay(text string, now time.Time) (table.Day, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	switch text {
	case "today":
		text = "1d"
	case "yesterday":
		text = "2d"
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		count, hasUnit := strings.CutSuffix(text, unit)
		if n, err := strconv.ParseUint(count, 10, 16); hasUnit && err == nil && n > 0 {
			return table.Day(time.Time(table.DayOf(now)).AddDate(0, 0, 1-int(n)*days)), nil
		}
	}
	problem := errors.New("want a day such as 2026-10-01, 20261001, 2026/10/1, 7d or today")
	for _, layout := range userinput.DayLayouts {
		day, err := time.Parse(layout, text)
		if err == nil {
			return table.Day(day), nil
		}
		if strings.HasSuffix(err.Error(), "out of range") {
			problem = errors.New("there is no such day: the order is year, month, day")
		}
	}
	return table.Day{}, problem
}

// LoadZone finds a time zone by its IANA name. It gives nil for the local zone,
// which "" and "local" name.
func LoadZone(name string) (*time.Location, error) {
	switch strings.ToLower(name) {
	case "", "local":
		return nil, nil
	case "utc":
		return time.UTC, nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		zone, err = time.LoadLocation(capitalized(name))
	}
	if err != nil {
		return nil, fmt.Errorf("unknown time zone %q: want a name such as Asia/Tokyo, America/New_York, UTC or local", name)
	}
	return zone, nil
}

// capitalized spells a zone as nearly all IANA names are: America/New_York, US/Pacific.
func capitalized(zone string) string {
	return regexp.MustCompile(`[a-z]+`).ReplaceAllStringFunc(strings.ToLower(zone), func(word string) string {
		if word == "us" || word == "gmt" || word == "utc" {
			return strings.ToUpper(word)
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
}
