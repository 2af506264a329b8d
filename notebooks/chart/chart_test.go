package chart

import (
	"encoding/xml"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestTicks(t *testing.T) {
	at := func(month time.Month, day, hour int) float64 {
		return float64(time.Date(2026, month, day, hour, 0, 0, 0, time.UTC).Unix())
	}
	for _, c := range []struct {
		unit      Unit
		low, high float64
		want      string
	}{
		{Number, 0, 160_000, "0, 50K, 100K, 150K"},
		{Number, 38_900, 41_000, "39K, 39.5K, 40K, 40.5K, 41K"},
		{Dollars, -0.25, 0.2, "−$0.20, −$0.10, $0, $0.10, $0.20"},
		{Share, 0, 0.7, "0%, 20%, 40%, 60%"},
		{Time, at(10, 1, 0), at(10, 28, 0), "Oct 5, Oct 12, Oct 19, Oct 26"},
		{Time, at(10, 1, 20), at(10, 2, 5), "21:00, Oct 2, 03:00"},
		{Time, at(1, 10, 0), at(12, 20, 0), "Apr 2026, Jul 2026, Oct 2026"},
	} {
		var labels []string
		for _, tick := range (ticker{Axis: Axis{Unit: c.unit}, count: 4}).Ticks(c.low, c.high) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, ", "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestOneDayHasDaysAroundIt(t *testing.T) {
	for _, kind := range []Kind{Bar, Line} {
		c := Chart{Kind: kind, X: Axis{Unit: Time}}
		c.Add("", Point{float64(time.Date(2026, 10, 3, 0, 0, 0, 0, time.UTC).Unix()), 1})
		if svg := c.SVG(Wide); !strings.Contains(svg, ">Oct 2<") || !strings.Contains(svg, ">Oct 4<") || strings.Contains(svg, ":00") {
			t.Errorf("%s: %s", kind, svg)
		}
	}
}

func TestBarsStackAwayFromZero(t *testing.T) {
	c := Chart{Kind: Bar}
	for name, y := range []float64{2, -1, 3} {
		c.Add(string(rune('a'+name)), Point{10, y})
	}
	var got [][2]float64
	for _, bar := range c.stacks() {
		got = append(got, [2]float64{bar.corners[0].Y, bar.corners[1].Y})
	}
	if want := [][2]float64{{0, 2}, {0, -1}, {2, 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHistogramCountsItsTail(t *testing.T) {
	c := Chart{Kind: Histogram}
	for i := range 99 {
		c.Add("", Point{X: float64(i)})
	}
	c.Add("", Point{X: 1e6})
	bars, note := c.bins()
	total := 0.0
	for _, bar := range bars {
		total += bar.corners[1].Y
	}
	if total != 100 || note != " (last bar: 100+)" {
		t.Errorf("counted %g with the note %q", total, note)
	}
}

func TestMinorSeriesKeepTheirPoints(t *testing.T) {
	c := Chart{Kind: Bar}
	for i := range 10 {
		c.Add(string(rune('a'+i)), Point{0, float64(i)})
	}
	c.MergeMinorSeries()
	if last := c.Series[colours-1]; len(c.Series) != colours || c.Series[0].Name != "j" || last.Name != "4 others" || len(last.Points) != 4 {
		t.Errorf("got %v", c.Series)
	}
}

func TestAnyDataGivesAWellFormedDrawing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []float64{0, 0.3, 0.30000000000000004, -5, 1e-9, 1.8e9}
	kinds := []Kind{Line, Bar, Area, Scatter, Histogram}
	value := func() float64 { return values[random.IntN(len(values))] }
	for i := range 1000 {
		c := Chart{Kind: kinds[i%len(kinds)], X: Axis{Unit: Unit(random.IntN(4))}}
		if i%2 == 0 {
			c.Link, c.Marks = func(float64) string { return `/?a="<&` }, []Mark{{X: 0, Name: "<a>", Text: "&"}}
		}
		for range 1 + random.IntN(4) {
			c.Add([]string{"", "<a&b>", "規則"}[random.IntN(3)], Point{value(), value()})
		}
		svg := c.File()
		if err := xml.Unmarshal([]byte(svg), new(any)); err != nil || strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Fatalf("%+v: %v in %s", c, err, svg)
		}
	}
}
