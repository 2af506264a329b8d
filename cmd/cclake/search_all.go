package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/cclake/cclake/internal/cli"
	"github.com/cclake/cclake/internal/render"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/table"
)

func searchAll(ctx context.Context, a *cli.App, reader *ask.Reader, request ask.Request, pattern *conversation.Pattern, flags searchFlags) error {
	hits, skipped, err := reader.SearchAll(ctx, request, pattern)
	if err != nil {
		return err
	}
	if total := len(hits); total == 0 {
		a.Notice("No archived byte matches.")
	} else if flags.limit > 0 && uint(total) > flags.limit {
		slices.SortStableFunc(hits, func(a, b conversation.FileHit) int { return a.At.Compare(b.At) })
		hits = hits[uint(total)-flags.limit:]
		a.Notice("These are the newest of %s.", render.Counted(total, "matching line"))
	}
	t := &table.Table{Columns: []table.Column{{Name: "path"}, {Name: "line_number"}, {Name: "session_id"}, {Name: "snippet"}}}
	for _, hit := range hits {
		t.Rows = append(t.Rows, []any{hit.Path, hit.Line, table.OrNull(hit.SessionID), hit.Before + hit.Match + hit.After})
		if flags.output.IsTable() {
			a.Say("%s:%d: %s", hit.Path, hit.Line, hit.Before+hit.Match+hit.After)
		}
	}
	if !flags.output.IsTable() {
		err = a.PrintTable(t, flags.output)
	}
	a.Notices(notice.Archive(reader.Archive())...)
	return cmp.Or(err, a.Skipped(skipped))
}
