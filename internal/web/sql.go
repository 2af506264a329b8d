package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/render"
)

type sqlPage struct {
	// Rest is the page's address, without the SQL.
	Rest         address
	SQL, Problem string
	Grid         *grid
	IsCut        bool
	Downloads    []link
	Views        later[[]view]
}

// A view is a public view or macro. Only a view proper has its Columns listed.
type view struct {
	catalog.Definition
	Columns []catalog.ColumnDefinition
}

func (v *visit) sql() error {
	page := sqlPage{Rest: v.filters.To("/sql"), SQL: v.param("q"), Views: later[[]view]{v: v, work: v.views}}
	if strings.TrimSpace(page.SQL) == "" {
		return v.show("sql", "SQL", page)
	}
	t, isCut, err := v.Reader.Select(v.ctx, v.request, page.SQL, pageLimits)
	isDownload := v.param(formatParam) != ""
	switch {
	case err != nil:
		page.Problem = err.Error()
		return v.showWithStatus(http.StatusBadRequest, "sql", "SQL", page)
	case isDownload && isCut:
		return badAddress{fmt.Errorf("a download would end after %s: narrow the query, or run it with cclake sql", render.Counted(len(t.Rows), "row"))}
	case isDownload:
		return v.download("query", t.Stream())
	}
	page.IsCut, page.Downloads = isCut, downloads(v.here)
	page.Grid, err = v.grid(t, gridOptions{Options: render.Options{IsVerbatim: true}, rowsPerPage: 200, narrowed: v.filters})
	if err != nil {
		return err
	}
	return v.show("sql", "SQL", page)
}

func (v *visit) views() ([]view, error) {
	return v.remember("views", func() (views []view, err error) {
		columns, err := v.Reader.ViewColumns(v.ctx)
		for _, d := range catalog.Definitions() {
			views = append(views, view{d, columns[d.Name]})
		}
		return views, err
	})
}
