package web

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// A visit is one request for a page.
type visit struct {
	*Site
	ctx context.Context
	w   http.ResponseWriter
	r   *http.Request
	// archive and version are those of when the visit began.
	archive ask.ArchiveState
	version string
	// hasBegun is set once it is too late to send another page.
	hasBegun bool
	// helpers are the visit's other goroutines.
	helpers sync.WaitGroup

	// here is the page's own address, and filters is the part of it that goes on to other pages.
	here, filters address
	// request has the filters and the period, once selectPeriod has run.
	request     ask.Request
	first, last table.Day
}

func newVisit(s *Site, w http.ResponseWriter, r *http.Request) *visit {
	v := &visit{Site: s, ctx: r.Context(), w: w, r: r, archive: s.Reader.Archive(), version: s.Reader.Version(), request: s.Request}
	// A form sends its empty fields too.
	v.here = address{r.URL.EscapedPath(), url.Values{}}
	for name, values := range r.URL.Query() {
		v.here = v.here.With(name, values...)
	}
	v.filters = address{path: "/"}.With(periodParam, v.param(periodParam))
	for _, filter := range queries.Filters() {
		v.filters = v.filters.With(filter.Flag, v.here.values[filter.Flag]...)
	}
	// A flag of a query's own is no filter on its page, whatever its name.
	if query := s.Reader.Library[r.PathValue("query")]; query != nil {
		for _, p := range query.Params {
			v.filters = v.filters.Without(p.Flag)
		}
	}
	return v
}

// run makes a page, once there is an archive to show.
func (v *visit) run(page func(*visit) error) error {
	if v.r.Method == http.MethodPost {
		return page(v)
	}
	if !v.archive.Exists {
		return v.show("welcome", "Welcome", v.archive)
	}
	if err := v.selectPeriod(); err != nil {
		return err
	}
	return page(v)
}

func (v *visit) param(name string) string { return v.here.values.Get(name) }

// sessionAddress keeps the filters, so that they are still set on coming back from a session.
func (v *visit) sessionAddress(session, agent string, below ...string) address {
	path := strings.Join(append([]string{"/sessions", url.PathEscape(session)}, below...), "/")
	return v.filters.To(path).With("agent", agent)
}

// daysAddress narrows a page to some days.
func daysAddress(a address, first, last table.Day) address {
	return a.Without(periodParam).With("since", first.String()).With("until", last.String())
}
