package web

import (
	"html/template"
	"slices"

	"github.com/cclake/cclake/internal/blocks"
	"github.com/cclake/cclake/notebooks"
)

type studyPage struct {
	Studies  []link
	Dateline string
	Warnings []string
	Article  template.HTML
}

func (v *visit) study() error {
	name := v.r.PathValue("name")
	if !slices.Contains(notebooks.Names, name) {
		return errNoPage
	}
	page, err := v.remember([]any{name, v.request}, func() (page studyPage, err error) {
		notebook, err := notebooks.Parse(name+".md", notebooks.Builtin(name))
		if err != nil {
			return page, err
		}
		run, _, err := blocks.Page(v.ctx, v.Reader, v.request, v.Release, notebook)
		if err != nil {
			return page, err
		}
		page.Dateline, page.Warnings = run.Dateline, run.Warnings
		page.Article, err = run.Articles()
		return page, err
	})
	if err != nil {
		return err
	}
	for _, other := range notebooks.Names {
		page.Studies = append(page.Studies, link{other, v.filters.To("/studies/" + other), other == name})
	}
	return v.show("study", notebooks.Title(name), page)
}
