package cli

import (
	"context"

	"github.com/cclake/cclake/internal/blocks"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/notebooks"
)

// Publish runs notebooks and writes them as one page.
func (a *App) Publish(ctx context.Context, title string, all []*notebooks.Notebook, selection *Selection, output *PageFlags) error {
	if err := output.settle(); err != nil {
		return err
	}
	reader, request, err := selection.Open(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	page, caveats, err := blocks.Page(ctx, reader, request, Version(), all...)
	if err != nil {
		a.Notices(notice.Warnings(reader.Archive())...)
		return err
	}
	page.Title = title
	if err := a.writePage(page, output); err != nil {
		return err
	}
	a.Notices(append(notice.Costs(caveats), notice.Archive(reader.Archive())...)...)
	return nil
}
