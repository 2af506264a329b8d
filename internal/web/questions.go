package web

import (
	"cmp"
	"errors"
	"net/url"
	"slices"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
)

const sortParam = "sort"

type topic struct {
	Title   string
	Entries []entry
}

type entry struct {
	Name, Question string
	Address        address
}

func (v *visit) questions() error {
	studies := topic{Title: "Studies, with charts"}
	for _, name := range notebooks.Names {
		studies.Entries = append(studies.Entries, entry{name, notebooks.Title(name), v.filters.To("/studies/" + name)})
	}
	var topics []topic
	for _, t := range v.Reader.Library.Topics() {
		listed := topic{Title: t.Title}
		for _, query := range t.Queries {
			listed.Entries = append(listed.Entries, entry{query.Name, query.Question, v.questionAddress(query.Name)})
		}
		topics = append(topics, listed)
	}
	return v.show("questions", "Questions", slices.Insert(topics, 1, studies))
}

func (v *visit) questionAddress(name string) address {
	return v.filters.To("/questions/" + url.PathEscape(name))
}

// A questionPage is a saved query as a form, with its answer.
type questionPage struct {
	Query *queries.Query
	Form  form
	// Problem is what is wrong with the form, or with the user's own query.
	Problem      string
	Grid         *grid
	Notices      []string
	Command, SQL string
	Downloads    []link
}

func (v *visit) question() error {
	query := v.Reader.Library[v.r.PathValue("query")]
	if query == nil {
		return errNoPage
	}
	request := v.requestFor(query)
	if v.param(formatParam) != "" {
		_, err := v.Reader.Stream(v.ctx, request, func(rows table.Rows, _ ask.Caveats) error { return v.download(query.Name, rows) })
		return err
	}

	page := questionPage{Query: query, Form: v.form(query)}
	if page.Form.IsIncomplete {
		return v.show("question", query.Name, page)
	}
	err := v.answerQuestion(&page, request)
	if errors.As(err, new(ask.RequestError)) || err != nil && query.Path != "" {
		page.Problem, err = err.Error(), nil
	}
	if err != nil {
		return err
	}
	return v.show("question", query.Name, page)
}

// requestFor takes a query's arguments from the address.
func (v *visit) requestFor(query *queries.Query) ask.Request {
	arguments, filters := queries.Arguments{}, v.inPeriod(query.Name).Filters
	for _, p := range query.Parameters() {
		values := v.here.values[p.Flag]
		if v.filters.values.Has(p.Flag) || len(values) == 0 && p.IsFilter() && !query.ReadsExports() {
			values = filters[p.Flag]
		}
		if len(values) > 0 && query.Takes(p) {
			arguments[p.Flag] = values
		}
	}
	return v.Request.For(query.Name, arguments)
}

// answer gives a page its table, and what qualifies that.
func (v *visit) answer(page *questionPage, request ask.Request, options gridOptions) error {
	a, err := v.ask(request)
	if err != nil {
		return err
	}
	options.Layout, options.IsFloor = page.Query.Layout, a.caveats.IsFloor()
	if v.param(wideParam) != "" {
		options.Layout.Show, options.Layout.Drop = nil, nil
	}
	page.Notices = a.notices(page.Query, request)
	page.Downloads = downloads(v.here.To(v.questionAddress(request.Query).path))
	page.Grid, err = v.grid(a.Table, options)
	return err
}

func (v *visit) answerQuestion(page *questionPage, request ask.Request) error {
	err := v.answer(page, request, gridOptions{rowsPerPage: 200, sort: new(v.param(sortParam)), narrowed: v.filters})
	if err != nil {
		return err
	}
	words := slices.Concat([]string{"cclake", "query", request.Query}, request.Arguments.Words(page.Query.Parameters()), v.ArchiveFlags)
	if request.Zone != nil {
		words = append(words, "--tz", request.Zone.String())
	}
	page.Command = prose.Command(words...)
	page.SQL, err = v.Reader.ShowSQL(v.ctx, request)
	return err
}

// notices leaves out the archive's state, of which the frame tells.
func (a *answer) notices(query *queries.Query, request ask.Request) []string {
	switch {
	case len(a.Rows) == 0:
		return notice.NoRows(query, request.Arguments, a.caveats)
	case a.isCut:
		return []string{"These are the first " + render.Counted(len(a.Rows), "row") + ". The downloads have all."}
	}
	return slices.Concat(notice.Period(a.caveats), notice.Costs(a.caveats))
}

// sessions is the query of that name, newest first.
func (v *visit) sessions() error {
	page, sort := questionPage{Query: v.Reader.Library["sessions"]}, cmp.Or(v.param(sortParam), ask.NewestFirst)
	request := v.request.For("sessions", queries.Arguments{sortParam: {sort}})
	if err := v.answer(&page, request, gridOptions{rowsPerPage: 40, sort: &sort, narrowed: v.here.Without(pageParam)}); err != nil {
		return err
	}
	return v.show("sessions", "Sessions", page)
}
