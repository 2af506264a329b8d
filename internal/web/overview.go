package web

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/health"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/summary"
	"github.com/cclake/cclake/notebooks/chart"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
)

type overviewPage struct {
	Filters address
	Period  string
	// Vacancy says why the archive has no request at all, if so.
	Vacancy string
	// Totals is nil if no request passes the filters.
	Totals *ask.Totals
	Total  string
	// Trend compares it with the period before, to which Before leads.
	Trend            string
	Before           address
	Notices          []string
	ByDay            *chart.Chart
	Projects, Models []outlineRow

	Flames                     later[*chart.Chart]
	Sessions, Changes, Savings panel
	Health                     later[*health.Status]
}

// A panel is the first rows of a saved query, and the way to all of them.
type panel struct {
	later[*grid]
	Empty string
	More  address
}

func (v *visit) overview() error {
	page := overviewPage{Filters: v.filters, Period: describeDays(v.first, v.last), Health: v.part("archive", v.health)}
	caveats := v.meanwhile(v.caveats)
	projects := v.meanwhile(func() ([]outlineRow, error) { return v.dearest("projects", queries.ProjectSubject) })
	models := v.meanwhile(func() ([]outlineRow, error) { return v.dearest("models", queries.ModelSubject) })
	costs, err := v.all[ask.CostRow](v.request.DayCosts())
	if err != nil {
		return err
	}
	if len(costs) == 0 {
		page.Vacancy = v.vacancy()
		return v.show("overview", "Overview", page)
	}
	page.ByDay = v.dayChart(costs)
	totals, err := v.all[ask.Totals](v.inPeriod("period").For("period", nil))
	if len(totals) > 0 {
		page.setTotals(&totals[0])
	}
	var errs [3]error
	var c ask.Caveats
	c, errs[0] = caveats()
	page.Projects, errs[1] = projects()
	page.Models, errs[2] = models()
	if err = cmp.Or(err, cmp.Or(errs[:]...)); err != nil {
		return err
	}
	page.Notices = append(page.Notices, notice.Costs(c)...)

	page.Flames = v.part("money", func() (*chart.Chart, error) {
		causes, err := v.all[ask.Cause](v.request.Profile(ask.ByName, nil, allCauses))
		return v.flames(causes, nil), err
	})
	page.Sessions = v.panel("sessions", v.request.DearestSessions(8), v.filters.To("/sessions").With(sortParam, ask.DearestFirst))
	page.Changes = v.panel("changes", v.inPeriod("changes").For("changes", nil), v.questionAddress("changes"))
	page.Savings = v.panel("savings", v.inPeriod("savings").For("savings", nil), v.questionAddress("savings"))
	return v.show("overview", "Overview", page)
}

func (v *visit) vacancy() string {
	switch {
	case v.choices().Requests > 0:
		return ""
	case v.Reader.IsChanging():
		return "The first snapshot is running. Its requests will be here when it ends."
	}
	return "The archive has no requests yet. Below is where it looks for them."
}

func (p *overviewPage) setTotals(t *ask.Totals) {
	p.Totals, p.Notices = t, summary.Headlines(t)[1:]
	p.Total = render.Cost(conversation.Cost{Requests: t.Requests, UnpricedRequests: t.UnpricedRequests, CostUSD: t.CostUSD})
	if t.ChangeShare != nil {
		p.Trend = fmt.Sprintf("%+.0f%% against %s in the %s before", 100**t.ChangeShare, dollars(t.PreviousUSD), render.Counted(t.Days, "day"))
		p.Before = daysAddress(p.Filters, addDays(t.FirstDay, -int(t.Days)), addDays(t.FirstDay, -1))
	}
}

// health is kept for a minute at most, since it depends on the sources too.
func (v *visit) health() (*health.Status, error) {
	now := time.Now().In(v.request.Location())
	return v.remember(now.Unix()/60, func() (*health.Status, error) {
		status, err := health.Read(v.ctx, v.Reader, health.Request{Settings: v.Settings, Now: now, SkipsRegression: true})
		return &status, err
	})
}

func (v *visit) part[T any](name string, work func() (T, error)) later[T] {
	return v.later(name, v.choices().Requests, work)
}

func (v *visit) panel(name string, request ask.Request, more address) panel {
	const mostRows = 8
	query := v.Reader.Library[request.Query]
	rows := v.part(name, func() (*grid, error) {
		return v.remember([]any{request, v.filters}, func() (*grid, error) {
			t, err := v.Reader.Table(v.ctx, request)
			if err != nil {
				return nil, err
			}
			t.Rows = t.Rows[:min(len(t.Rows), mostRows)]
			options := gridOptions{narrowed: v.filters}
			options.Layout = query.Layout
			options.Layout.Total = nil
			return v.grid(t, options)
		})
	})
	return panel{rows, prose.Sentence(cmp.Or(query.Empty, "nothing in this period")), more}
}
