package web

import (
	"slices"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/explain"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks/chart"
)

// levels are the parameters that say how far a profile is zoomed in.
var levels = []string{"source", "name", "label"}

// allCauses is more than a flame graph has room for, and leaves its total whole.
const allCauses = 1_000_000

type profilePage struct {
	Trail   []link
	Total   string
	Flames  *chart.Chart
	Rows    []causeRow
	Notices []string
	// HasItems says that the rows are single pieces of text.
	HasItems bool
}

// A causeRow is a row of the ranked table.
type causeRow struct {
	ask.Cause
	Kind    string
	Colour  int
	Address address
	// Bar is its fraction of the dearest.
	Bar float64
}

func (v *visit) profile() error {
	var path []string
	page := profilePage{Trail: []link{{Text: "Where the money went", Address: v.profileAddress(nil)}}}
	for _, level := range levels {
		if v.param(level) == "" {
			break
		}
		path = append(path, v.param(level))
		page.Trail = append(page.Trail, link{Text: causeName(path), Address: v.profileAddress(path)})
	}
	page.Trail[len(path)].IsCurrent = true

	const rows = 50
	caveats := v.meanwhile(v.caveats)
	grain := ask.ByLabel
	if len(path) == 0 {
		grain = ask.ByName
	}
	causes, err := v.all[ask.Cause](v.request.Profile(grain, path, allCauses))
	if err != nil {
		return err
	}
	page.Flames = v.flames(causes, path)
	page.Flames.Flames.IsSideways = true
	page.Total = render.Dollars(page.Flames.Flames.Root.Value)
	// Below a name, or where one cause leaves nothing to rank, the rows are single items.
	if page.HasItems = len(path) > 1 || len(path) == 1 && len(causes) == 1; page.HasItems {
		if causes, err = v.all[ask.Cause](v.request.Profile(ask.ByItem, path, rows)); err != nil {
			return err
		}
	}
	page.Rows = v.causeRows(causes[:min(len(causes), rows)])
	c, err := caveats()
	if err != nil {
		return err
	}
	if page.Notices = notice.Costs(c); c.IsFloor() {
		page.Total = "≥" + page.Total
	}
	return v.show("profile", "Profile", page)
}

func (v *visit) profileAddress(path []string) address {
	a := v.filters.To("/profile")
	for i, part := range path {
		a = a.With(levels[i], part)
	}
	return a
}

// causeName words the last part of a path.
func causeName(path []string) string {
	if len(path) == 1 {
		return explain.SourceName(path[0])
	}
	return path[len(path)-1]
}

// flames draws the causes below a path. A click on a box zooms in, and one on the top box out.
func (v *visit) flames(causes []ask.Cause, path []string) *chart.Chart {
	flames := &chart.Flames{Root: chart.Frame{Name: "Everything"}}
	if len(path) > 0 {
		flames.Root.Name = causeName(path)
	}
	sourceOf := map[string]string{}
	for _, cause := range causes {
		names := cause.Path()
		names[0] = causeName(names[:1])
		sourceOf[names[0]] = cause.Source
		if cause.CostUSD != nil {
			flames.Root.Add(*cause.CostUSD, names[min(len(path), len(names)):]...)
		}
	}
	whole := func(below []string) []string {
		all := slices.Concat(path, below)
		if len(path) == 0 {
			all[0] = sourceOf[all[0]]
		}
		return all
	}
	flames.Colour = func(below []string) int { return colourOf(whole(below)[0]) }
	flames.Link = func(below []string) string {
		if len(below) == 0 {
			return v.profileAddress(path[:max(len(path)-1, 0)]).String()
		}
		return v.profileAddress(whole(below)).String()
	}
	return &chart.Chart{Kind: chart.Flame, Title: "Where the money went", Y: chart.Axis{Unit: chart.Dollars}, Flames: flames}
}

// causeRows takes causes with the dearest first.
func (v *visit) causeRows(causes []ask.Cause) (rows []causeRow) {
	for _, cause := range causes {
		row := causeRow{Cause: cause, Kind: explain.SourceName(cause.Source), Colour: colourOf(cause.Source)}
		row.Bar = fraction(cause.CostUSD, causes[0].CostUSD)
		line, hasLine := cause.Line()
		switch {
		case hasLine:
			row.Address = v.sessionAddress(cause.SessionID, cause.AgentID, "lines", line.String()).With("source", cause.Source).With("name", cause.Name)
		case cause.SessionID != "":
			row.Address = v.sessionAddress(cause.SessionID, cause.AgentID)
		default:
			row.Address = v.profileAddress(cause.Path())
		}
		rows = append(rows, row)
	}
	return rows
}
