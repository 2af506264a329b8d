package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/cmd/cclake/internal/blocks"
	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
)

// publish runs notebooks and writes them as one page.
func (a *app) publish(ctx context.Context, title string, all []*notebooks.Notebook, selection *selectionFlags, output *pageFlags) error {
	if err := output.settle(); err != nil {
		return err
	}
	r, err := selection.open(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	caveats, err := r.db.CostCaveats(ctx)
	if err != nil {
		return err
	}
	page := notebooks.Page{Title: title, Dateline: r.dateline(), Warnings: append(r.archiveWarnings(), costNotices(caveats)...)}
	if page.Studies, err = r.runNotebooks(ctx, all); err != nil {
		a.notices(r.archiveWarnings()...)
		return err
	}
	if err := a.writePage(page, output); err != nil {
		return err
	}
	a.notices(costNotices(caveats)...)
	a.notices(r.archiveNotices()...)
	return nil
}

// runNotebooks runs two at a time, since DuckDB plans a query on one core and
// each connection has a memory limit of its own.
func (r *reading) runNotebooks(ctx context.Context, all []*notebooks.Notebook) ([]*notebooks.Study, error) {
	studies := make([]*notebooks.Study, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(2, runtime.GOMAXPROCS(0)))
	for i, notebook := range all {
		group.Go(func() error {
			db, err := r.lake.Open(ctx)
			if err != nil {
				return err
			}
			defer db.Close()
			studies[i], err = notebook.Run(ctx, blocks.Runner{DB: db, Session: r.session, Library: r.app.library()})
			return err
		})
	}
	return studies, group.Wait()
}

// dateline makes a page a record: when it was made, of what, and by which release.
func (r *reading) dateline() string {
	const layout = render.MinuteLayout + " MST"
	zone := r.db.Location()
	line := fmt.Sprintf("Made on %s by cclake %s", time.Now().In(zone).Format(layout), version())
	if at := r.lake.Stamp().SnapshotAt; !at.IsZero() {
		line += ", from the snapshot of " + at.In(zone).Format(layout)
	}
	var filters []string
	for _, p := range queries.Filters {
		switch value := r.session.Variables[p.Variable].(type) {
		case nil:
		case bool:
			if value {
				filters = append(filters, "--"+p.Flag)
			}
		case []string:
			filters = append(filters, "--"+p.Flag+" "+strings.Join(value, ", "))
		default:
			filters = append(filters, prose.Command("--"+p.Flag, fmt.Sprint(value)))
		}
	}
	if len(filters) > 0 {
		line += ", with " + strings.Join(filters, " ")
	}
	return render.Line(line) + ". Dollars are API list prices, not a subscriber's bill."
}
