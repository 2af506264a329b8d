package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

type sqlInput struct {
	SQL       string    `json:"sql"`
	Arguments arguments `json:"arguments,omitempty" jsonschema:"Filters as in query. Only macros such as selected_requests() obey them"`
}

// sqlLimits end a result soon after it has filled a page.
var sqlLimits = ask.Limits{Time: timeLimit / 2, Rows: 2000, Bytes: pageBytes}

func (s *Server) sql(ctx context.Context, in sqlInput, p *page) error {
	request, err := s.request("", in.Arguments)
	if err != nil {
		return err
	}
	if len(request.Arguments) > 0 && !catalog.ReadsVariables(in.SQL) {
		return errors.New("the arguments would change nothing: select from a macro such as selected_requests(), or use a where clause")
	}
	t, isCut, err := s.Reader.Select(ctx, request, in.SQL, sqlLimits)
	if err != nil {
		return s.explainRefusal(err)
	}
	p.isCut, p.narrowing = isCut, "Narrow it: aggregate, name fewer columns, or add where or limit."
	if len(t.Rows) == 0 {
		p.note("No rows.")
	}
	if hasDollars(t) || strings.Contains(in.SQL, "_usd") {
		caveats, err := s.Reader.Caveats(ctx, request)
		if err != nil {
			return err
		}
		if sentences := notice.Costs(caveats); len(sentences) > 0 {
			p.note("Of all selected requests, whichever the SQL kept:")
			p.note(sentences...)
		}
	}
	p.noteArchive(s.Reader.Archive())
	_, err = render.Write(p, t.Stream(), render.Options{Format: render.Tabs, IsVerbatim: true})
	return err
}

func hasDollars(t *table.Table) bool {
	return slices.ContainsFunc(t.Columns, func(c table.Column) bool { return queries.StyleOf(c.Name).Unit == queries.Dollars })
}

// explainRefusal says why the engine would not open a file, and leaves other errors as they are.
func (s *Server) explainRefusal(err error) error {
	switch {
	case !strings.Contains(err.Error(), "file system operations are disabled"):
		return err
	case s.Reader.HidesText:
		return errors.New("this server reads no file and no text of conversations; the user can allow the text with `cclake mcp --text`")
	}
	return errors.New("this server reads no file outside the archive")
}

type viewsInput struct {
	Name string `json:"name,omitempty"`
}

func (s *Server) views(ctx context.Context, in viewsInput, p *page) error {
	definitions := catalog.Definitions()
	if in.Name == "" {
		for _, d := range definitions {
			p.printf("%s: %s", d.Usage, d.Summary())
		}
		return nil
	}
	d, ok := catalog.FindDefinition(in.Name)
	if !ok {
		return fmt.Errorf("no view has the name %q: there are %s", in.Name, strings.Join(catalog.DefinitionNames(), ", "))
	}
	columns, err := s.Reader.Columns(ctx, d)
	if err != nil {
		return s.explainRefusal(err)
	}
	p.printf("%s: %s", d.Usage, d.Description)
	for _, c := range columns {
		p.printf("%s\t%s\t%s", c.Name, c.Type, c.Meaning)
	}
	return nil
}
