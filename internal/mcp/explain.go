package mcp

import (
	"context"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/explain"
)

type explainInput struct {
	Session string `json:"session,omitempty" jsonschema:"Id or prefix. Default: the latest archived in this folder"`
}

func (s *Server) explain(ctx context.Context, in explainInput, p *page) error {
	explanation, err := s.Reader.Explain(ctx, ask.Request{Zone: s.Zone}, strings.TrimSpace(in.Session))
	if err != nil {
		return err
	}
	p.noteArchive(s.Reader.Archive())
	return explain.Write(p, explanation, explain.Options{Width: textWidth})
}
