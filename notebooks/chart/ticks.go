package chart

import (
	"math"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// A ticker marks an axis at about count round values.
type ticker struct {
	Axis
	count      int
	chartWidth vg.Length
}

func (t ticker) Ticks(low, high float64) []plot.Tick {
	var ticks []plot.Tick
	switch {
	case len(t.Categories) > 0:
		for i, name := range t.Categories {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: truncate(name, t.chartWidth*0.42)})
		}
	case t.Unit == Time:
		return t.timeTicks(low, high)
	default:
		step := roundStep((high - low) / float64(t.count+1))
		for n := math.Ceil(low / step); n*step <= high; n++ {
			ticks = append(ticks, plot.Tick{Value: n * step, Label: t.format(n*step, 10)})
		}
	}
	return ticks
}

// roundStep returns the least of 1, 2, 5, 10, 20… that is at least size.
func roundStep(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= size {
			return multiple * power
		}
	}
	return 10 * power
}

const day = 24 * time.Hour

func (t ticker) timeTicks(low, high float64) []plot.Tick {
	start, end := wallClock(low), wallClock(high)
	least := end.Sub(start) / time.Duration(t.count+1)
	var ticks []plot.Tick
	mark := func(at time.Time, layout string) {
		if !at.Before(start) {
			ticks = append(ticks, plot.Tick{Value: float64(at.Unix()), Label: at.Format(layout)})
		}
	}

	for _, step := range []time.Duration{time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 3 * time.Hour, day, 2 * day, 7 * day, 14 * day} {
		if step < least {
			continue
		}
		for at := start.Truncate(step); !at.After(end); at = at.Add(step) {
			if at.Equal(at.Truncate(day)) {
				mark(at, "Jan 2")
			} else {
				mark(at, "15:04")
			}
		}
		return ticks
	}
	months := int(least/(31*day)) + 1
	for at := time.Date(start.Year(), 1, 1, 0, 0, 0, 0, time.UTC); !at.After(end); at = at.AddDate(0, months, 0) {
		mark(at, "Jan 2006")
	}
	return ticks
}

func wallClock(seconds float64) time.Time { return time.Unix(int64(seconds), 0).UTC() }

// format writes a value in the axis's unit, to some significant digits.
func (a Axis) format(value float64, digits int) string {
	switch {
	case len(a.Categories) > 0:
		return a.Categories[int(value)]
	case a.Unit == Time:
		return wallClock(value).Format(time.DateOnly)
	case value < 0:
		return "−" + a.format(-value, digits)
	case a.Unit == Dollars:
		amount := compact(value, digits)
		if _, cents, _ := strings.Cut(amount, "."); len(cents) == 1 {
			amount += "0"
		}
		return "$" + amount
	case a.Unit == Share:
		return compact(100*value, digits) + "%"
	}
	return compact(value, digits)
}

func compact(value float64, digits int) string {
	suffix := ""
	for _, next := range []string{"K", "M", "B"} {
		if value >= 1000 {
			value, suffix = value/1000, next
		}
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(math.Abs(value), 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + suffix
}
