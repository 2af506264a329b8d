package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

type queryInput struct {
	Name       string    `json:"name"`
	Arguments  arguments `json:"arguments,omitempty" jsonschema:"Its own, and for all: since, until (2026-10-01 or 7d), project, session, model, agent-type, branch, sort (a column), limit"`
	AllColumns bool      `json:"all_columns,omitempty"`
}

func (s *Server) query(ctx context.Context, in queryInput, p *page) error {
	query, err := s.findQuery(in.Name)
	if err != nil {
		return err
	}
	request, err := s.request(query.Name, in.Arguments)
	if err != nil {
		return err
	}
	options := render.Options{Format: render.Tabs, Layout: query.Layout}
	if in.AllColumns {
		options.Layout.Show = nil
	}
	var printed render.Summary
	caveats, err := s.Reader.Stream(ctx, request, func(rows table.Rows, caveats ask.Caveats) (err error) {
		options.IsFloor = caveats.IsFloor()
		printed, err = render.Write(p, rows, options)
		if errors.Is(err, errFull) {
			return nil // the caveats are still wanted
		}
		return err
	})
	if err != nil {
		return s.explainRefusal(err)
	}
	p.narrowing = "Narrow it with the arguments since, project or session, or with sort and limit."
	p.note(notice.Period(caveats)...)
	if printed.Rows > 0 {
		p.note(notice.Costs(caveats)...)
	} else {
		p.note(notice.NoRows(query, request.Arguments, caveats)...)
	}
	if caveats.Archive != nil {
		p.noteArchive(*caveats.Archive)
	}
	return nil
}

func (s *Server) findQuery(name string) (*queries.Query, error) {
	library := s.Reader.Library
	query := cmp.Or(library[name], library[strings.ReplaceAll(strings.ToLower(name), "_", "-")])
	if query == nil {
		return nil, fmt.Errorf("no query has the name %q: there are %s", name, strings.Join(slices.Sorted(maps.Keys(library)), ", "))
	}
	return query, query.Err
}

type questionsInput struct {
	Name string `json:"name,omitempty"`
}

func (s *Server) questions(_ context.Context, in questionsInput, p *page) error {
	if in.Name == "" {
		for _, topic := range s.Reader.Library.Topics() {
			for _, query := range topic.Queries {
				p.printf("%s: %s", query.Name, query.Question)
			}
		}
		return nil
	}
	query, err := s.findQuery(in.Name)
	if err != nil {
		return err
	}
	p.printf("%s\n%s\n\nArguments:", query.Question, query.Help)
	for _, param := range query.Parameters() {
		kind := cmp.Or(strings.Join(param.Choices, "|"), string(param.Type))
		if param.Default != "" && param.Type != queries.Boolean {
			kind += ", default " + param.Default
		}
		if query.Takes(param) {
			p.printf("%s (%s): %s", param.Flag, kind, strings.ReplaceAll(param.Usage(), "`", ""))
		}
	}
	return nil
}
