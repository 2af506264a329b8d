// Package web is the site of `cclake serve`. Its pages are templates over the answers
// of internal/ask. Every state has an address, and no page needs a script.
package web

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/notebooks/chart"
)

//go:embed templates static/*.css static/*.js static/*.svg
var files embed.FS

// Options say what a site shows.
type Options struct {
	Reader   *ask.Reader
	Settings config.Settings
	// Request has the zone and the defaults of every question.
	Request ask.Request
	// Release is the version of cclake.
	Release string
	// ArchiveFlags are those that a command needs to read the same archive.
	ArchiveFlags []string
	// Snapshot is the site's only way to change the archive.
	Snapshot func(context.Context) error
}

// Site is an http.Handler for one archive.
type Site struct {
	Options
	*guard
	templates *template.Template
	memo      memo
	// manyRequests is the number from which a page defers its slow parts.
	manyRequests int64
	lanes        [laneCount]chan struct{}
}

// A lane makes one page at a time, which bounds the memory that pages take. Those
// that may take long have lanes apart, so that they do not hold up the others.
type lane int

const (
	reportLane lane = iota
	readingLane
	sqlLane
	snapshotLane
	laneCount
)

type route struct {
	lane lane
	page func(*visit) error
}

var routes = map[string]route{
	"GET /{$}":                             {reportLane, (*visit).overview},
	"GET /profile":                         {reportLane, (*visit).profile},
	"GET /sessions":                        {reportLane, (*visit).sessions},
	"GET /sessions/{session}":              {readingLane, (*visit).session},
	"GET /sessions/{session}/lines/{line}": {readingLane, (*visit).line},
	"GET /search":                          {reportLane, (*visit).search},
	"GET /questions":                       {readingLane, (*visit).questions},
	"GET /questions/{query}":               {reportLane, (*visit).question},
	"GET /studies/{name}":                  {reportLane, (*visit).study},
	"GET /sql":                             {sqlLane, (*visit).sql},
	"POST /snapshot":                       {snapshotLane, (*visit).snapshot},
	"/":                                    {readingLane, func(*visit) error { return errNoPage }},
}

// New returns a site with a new token.
func New(options Options) *Site {
	s := &Site{Options: options, manyRequests: 50_000}
	for i := range s.lanes {
		s.lanes[i] = make(chan struct{}, 1)
	}
	s.templates = template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))

	mux := http.NewServeMux()
	for pattern, route := range routes {
		mux.Handle(pattern, s.handler(route))
	}
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.HandleFunc("GET /static/notebooks.css", func(w http.ResponseWriter, r *http.Request) {
		css := chart.CSS + ".study {\n" + notebooks.CSS + "}\n"
		http.ServeContent(w, r, "notebooks.css", time.Time{}, strings.NewReader(css))
	})
	mux.HandleFunc("GET /version", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "version.txt", time.Time{}, strings.NewReader(s.Reader.Version()))
	})
	s.guard = newGuard(mux)
	return s
}

// handler runs a page. The request's context ends its queries if the browser goes away.
func (s *Site) handler(route route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.lanes[route.lane] <- struct{}{}:
			defer func() { <-s.lanes[route.lane] }()
		case <-r.Context().Done():
			return
		}
		v := newVisit(s, w, r)
		defer v.helpers.Wait()
		if err := v.run(route.page); err != nil {
			v.fail(err)
		}
	})
}
