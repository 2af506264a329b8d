package chart_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/cclake/cclake/notebooks/chart"
)

func TestAFlameGraphHasABoxAndALinkForEachFrame(t *testing.T) {
	flames := &chart.Flames{Root: chart.Frame{Name: "All"}, Link: func(path []string) string { return `/?"` + strings.Join(path, "/") }}
	flames.Root.Add(1, "prompt", "")
	flames.Root.Add(2, "result", "<b>")
	flames.Root.Add(1, "result", "Read")
	flames.Root.Add(-5, "refund")
	flames.Root.Add(1e-9, "speck")

	var drawing struct {
		Links []struct {
			Href  string `xml:"href,attr"`
			Title string `xml:"title"`
			Box   struct {
				X     float64 `xml:"x,attr"`
				Y     float64 `xml:"y,attr"`
				Width float64 `xml:"width,attr"`
			} `xml:"rect"`
		} `xml:"a"`
	}
	svg := chart.Chart{Kind: chart.Flame, Y: chart.Axis{Unit: chart.Dollars}, Flames: flames}.SVG(400)
	if err := xml.Unmarshal([]byte(svg), &drawing); err != nil || len(drawing.Links) != 5 {
		t.Fatal(err, svg)
	}
	for i, want := range []struct {
		href, title string
		x, y, width float64
	}{
		{`/?"`, "All: $4.00, 100%", 0, 0, 399},
		{`/?"result`, "result: $3.00, 75%", 0, 40, 299},
		{`/?"result/<b>`, "result › <b>: $2.00, 50%", 0, 80, 199},
		{`/?"result/Read`, "result › Read: $1.00, 25%", 200, 80, 99},
		{`/?"prompt`, "prompt: $1.00, 25%", 300, 40, 99},
	} {
		if got := drawing.Links[i]; got.Href != want.href || got.Title != want.title || got.Box.X != want.x || got.Box.Y != want.y || got.Box.Width != want.width {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestASidewaysFlameGraphHasAColumnForEachLevel(t *testing.T) {
	flames := &chart.Flames{Root: chart.Frame{Name: "All"}, IsSideways: true}
	flames.Root.Add(95, "result", "/a/rather/long/way/down/to/the/shop/CLAUDE.md")
	for i := range 50 {
		flames.Root.Add(0.1, "prompt", fmt.Sprint(i))
	}
	svg := chart.Chart{Kind: chart.Flame, Y: chart.Axis{Unit: chart.Dollars}, Flames: flames}.SVG(280)
	for _, want := range []string{
		`x="140.0" y="40.0" width="139.0" height="569.0"`, ">the/shop/CLAUDE.md<", `x="0.0" y="610.0" width="139.0" height="29.0"`, `text-anchor="end">$5.00<`, ">50 more<",
	} {
		if !strings.Contains(svg, want) {
			t.Errorf("no %s in %s", want, svg)
		}
	}
}
