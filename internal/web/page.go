package web

import (
	"net/http"
	"strings"

	"github.com/cclake/cclake/internal/notice"
)

// A frame is what surrounds the content of every page.
type frame struct {
	Title    string
	Sections []link
	// Bar is nil while there is no archive.
	Bar *filterBar
	// Search is where the search box leads, and Words what it holds.
	Search   address
	Words    string
	Warnings []string
	Version  string
}

var sections = [][2]string{
	{"Overview", "/"}, {"Profile", "/profile"}, {"Sessions", "/sessions"}, {"Questions", "/questions"}, {"SQL", "/sql"},
}

// show sends a page: the named template, in the frame.
func (v *visit) show(name, title string, content any) error {
	return v.showWithStatus(http.StatusOK, name, title, content)
}

func (v *visit) showWithStatus(status int, name, title string, content any) error {
	f := frame{Title: title, Search: v.filters.To("/search"), Version: v.version}
	first, _, _ := strings.Cut(v.here.path[1:], "/")
	current := "/" + strings.Replace(first, "studies", "questions", 1)
	for _, section := range sections {
		f.Sections = append(f.Sections, link{section[0], v.filters.To(section[1]), section[1] == current})
	}
	// No filter narrows a session, so there the bar leads back to the list.
	narrowed := v.here
	if v.r.PathValue("session") != "" {
		narrowed = v.filters.To("/sessions")
	}
	if current == "/search" {
		f.Words = v.param("q")
	}
	if v.archive.Exists {
		f.Bar, f.Warnings = new(v.filterBar(narrowed)), notice.Warnings(v.archive)
	}

	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	v.hasBegun = true
	if err := v.templates.ExecuteTemplate(v.w, "top", f); err != nil {
		return err
	}
	if err := v.templates.ExecuteTemplate(v.w, name, content); err != nil {
		return err
	}
	return v.templates.ExecuteTemplate(v.w, "bottom", f)
}
