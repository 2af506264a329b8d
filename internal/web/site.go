// Package web is the site of `cclake serve`. Its pages are templates over the answers
// of internal/ask. Every state has an address, and no page needs a script.
package web

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"strings"
	"sync"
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
	// slots bounds the pages in the making, and so the memory that they take.
	slots      chan struct{}
	inSnapshot sync.Mutex
}

// New returns a site with a new token.
func New(options Options) *Site {
	const pagesAtOnce = 2
	s := &Site{Options: options, manyRequests: 50_000, slots: make(chan struct{}, pagesAtOnce)}
	s.templates = template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))

	mux := http.NewServeMux()
	for pattern, page := range map[string]func(*visit) error{
		"GET /{$}":                             (*visit).overview,
		"GET /profile":                         (*visit).profile,
		"GET /sessions":                        (*visit).sessions,
		"GET /sessions/{session}":              (*visit).session,
		"GET /sessions/{session}/lines/{line}": (*visit).line,
		"GET /search":                          (*visit).search,
		"GET /questions":                       (*visit).questions,
		"GET /questions/{query}":               (*visit).question,
		"GET /studies/{name}":                  (*visit).study,
		"GET /sql":                             (*visit).sql,
		"POST /snapshot":                       (*visit).snapshot,
		"/":                                    func(*visit) error { return errNoPage },
	} {
		mux.Handle(pattern, s.handler(page))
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
func (s *Site) handler(page func(*visit) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.slots <- struct{}{}:
			defer func() { <-s.slots }()
		case <-r.Context().Done():
			return
		}
		v := newVisit(s, w, r)
		defer v.helpers.Wait()
		if err := v.run(page); err != nil {
			v.fail(err)
		}
	})
}
