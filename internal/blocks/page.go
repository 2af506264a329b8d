package blocks

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
)

// Page runs notebooks under the filters of a request. The page names the release that made it.
func Page(ctx context.Context, reader *ask.Reader, filters ask.Request, release string, all ...*notebooks.Notebook) (notebooks.Page, ask.Caveats, error) {
	page := notebooks.Page{Studies: make([]*notebooks.Study, len(all))}
	call, err := filters.Bind(reader.Library)
	if err != nil {
		return page, ask.Caveats{}, err
	}
	caveats, err := reader.Caveats(ctx, filters)
	if err != nil {
		return page, caveats, err
	}
	page.Warnings = append(notice.Warnings(*caveats.Archive), notice.Costs(caveats)...)
	page.Dateline = dateline(release, caveats.Archive.SnapshotAt, filters.Location(), call.Settings.Variables)

	// Two at a time, since DuckDB plans a query on one core, and more would take more memory.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(2, runtime.GOMAXPROCS(0)))
	for i, notebook := range all {
		group.Go(func() error {
			r, err := newRunner(ctx, reader, filters, notebook)
			if err != nil {
				return err
			}
			defer r.shell.Close()
			page.Studies[i], err = notebook.Run(ctx, r)
			return err
		})
	}
	err = group.Wait()
	return page, caveats, err
}

// dateline makes a page a record: when it was made, of what, and by which release.
func dateline(release string, snapshotAt time.Time, zone *time.Location, variables queries.Variables) string {
	const layout = render.MinuteLayout + " MST"
	line := fmt.Sprintf("Made on %s by cclake %s", time.Now().In(zone).Format(layout), release)
	if !snapshotAt.IsZero() {
		line += ", from the snapshot of " + snapshotAt.In(zone).Format(layout)
	}
	var filters []string
	for _, p := range queries.Filters() {
		switch value := variables[p.Variable].(type) {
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
