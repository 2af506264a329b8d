package config

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/typed"
)

// spelling is how one file writes numbers and days. A cell that could be read
// two ways is read as the file's other cells prove, or refused.
type spelling struct {
	hasDecimalComma, hasDecimalPoint bool
	hasDayFirst, hasMonthFirst       bool
	hasYearLast                      bool
}

var (
	grouped     = regexp.MustCompile(`^[1-9]\d{0,2}([,.' ]\d{3})+$`)
	yearLast    = regexp.MustCompile(`^(\d{1,2})([/.-])(\d{1,2})[/.-](\d{4}|\d{2})$`)
	atMidnight  = regexp.MustCompile(`(?i)[ T]+(0?0:00(:00(\.0+)?)?|12:00(:00)? ?AM) ?(Z|UTC|\+00(:?00)?)?$`)
	dollarSigns = strings.NewReplacer("US$", "", "USD", "", "$", "", " ", "")
)

func spellingOf(amounts, days []string) (s spelling) {
	for _, amount := range amounts {
		if amount = plainAmount(amount); !grouped.MatchString(amount) {
			s.hasDecimalComma = s.hasDecimalComma || strings.Contains(amount, ",")
			s.hasDecimalPoint = s.hasDecimalPoint || strings.Contains(amount, ".")
		}
	}
	for _, day := range days {
		if parts := yearLast.FindStringSubmatch(atMidnight.ReplaceAllString(day, "")); parts != nil {
			first, _ := strconv.Atoi(parts[1])
			second, _ := strconv.Atoi(parts[3])
			s.hasDayFirst = s.hasDayFirst || first > 12 || parts[2] == "."
			s.hasMonthFirst = s.hasMonthFirst || second > 12
			s.hasYearLast = s.hasYearLast || !couldBeYearFirst(parts)
		}
	}
	return s
}

// couldBeYearFirst reports whether a match of yearLast, such as 26/10/01, also
// reads as year, month and day. No price is older than Claude.
func couldBeYearFirst(parts []string) bool {
	const firstYear = 2023
	day, err := time.Parse("06 1 2", parts[1]+" "+parts[3]+" "+parts[4])
	return err == nil && day.Year() >= firstYear
}

// plainAmount drops the currency, and the first of two different marks: that groups thousands.
func plainAmount(text string) string {
	text = dollarSigns.Replace(text)
	if comma, point := strings.Index(text, ","), strings.Index(text, "."); comma >= 0 && point >= 0 {
		return strings.ReplaceAll(text, string(text[min(comma, point)]), "")
	}
	return text
}

func (s spelling) amount(text string) (float64, error) {
	usesComma := s.hasDecimalComma && !s.hasDecimalPoint
	if text = dollarSigns.Replace(text); grouped.MatchString(text) && strings.Contains(text, ",") != usesComma {
		return 0, errors.New("the mark could be for thousands or for decimals: leave it out, or add a fourth decimal")
	}
	text = plainAmount(text)
	amount, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || amount < 0 || math.IsNaN(amount) || math.IsInf(amount, 0) {
		return 0, errors.New("want US dollars per million tokens, such as 3.75")
	}
	return amount, nil
}

// parseCount reads a whole number, in which any mark before three digits groups them.
func parseCount(text string) (int64, error) {
	if text == "" {
		return 0, nil
	}
	if grouped.MatchString(text) {
		text = strings.NewReplacer(",", "", ".", "", "'", "", " ", "").Replace(text)
	}
	count, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "k", "e3", "K", "e3").Replace(text), 64)
	if err != nil || count < 0 || count > 1e12 || count != math.Trunc(count) {
		return 0, errors.New("want a number of tokens, such as 200000")
	}
	return int64(count), nil
}

func (s spelling) day(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	text = atMidnight.ReplaceAllString(text, "")
	layouts := append([]string{"2-Jan-06", "2-Jan-2006", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"}, typed.DayLayouts...)
	if parts := yearLast.FindStringSubmatch(text); parts != nil {
		if !s.hasYearLast && parts[1] != parts[4] {
			return time.Time{}, errors.New("the year could come first or last: write it as YYYY-MM-DD")
		}
		if s.hasDayFirst == s.hasMonthFirst && parts[1] != parts[3] {
			return time.Time{}, errors.New("the day or the month could come first: write it as YYYY-MM-DD")
		}
		text, layouts = parts[1]+" "+parts[3]+" "+parts[4], []string{"1 2 2006", "1 2 06"}
		if s.hasDayFirst {
			layouts = []string{"2 1 2006", "2 1 06"}
		}
	}
	for _, layout := range layouts {
		if day, err := time.Parse(layout, text); err == nil {
			return day, nil
		}
	}
	// A spreadsheet that lost the cell's format writes the days since its epoch.
	if serial, err := strconv.Atoi(text); err == nil && serial > 40_000 && serial < 80_000 {
		return time.Date(1899, time.December, 30+serial, 0, 0, 0, 0, time.UTC), nil
	}
	return time.Time{}, errors.New("want a day such as 2026-10-01")
}
