package main

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"

	"github.com/cclake/cclake/internal/cli"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/internal/flags"
	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/summary"
	"github.com/cclake/cclake/queries"
)

func init() { register(groupReports, newSummaryCommand) }

func newSummaryCommand(a *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "summary",
		Short: "Sum up the last 30 days on one screen",
		Long: `Sum up a period on one screen: its cost against the one before, the month's projection,
the dearest projects, sessions and pull requests, where the money went, what has changed,
and what to change. By default it is the 30 days up to the last request.

With --plan-usd, or plan_usd in config.toml, it says what your subscription was worth.
As Markdown it has no titles or other text of prompts, and is fit to send on.`,
		Example: `  cclake summary
  cclake summary --plan-usd 200
  cclake summary --since 7d --format markdown > week.md`,
	}
	selection := a.AddSelectionFlags(cmd, flags.Add(cmd.Flags(), &queries.Query{Params: queries.Builtin()["period"].Params}))
	selection.Query = "period"
	output := cli.AddFormatFlags(cmd, "table", "markdown", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return summarize(cmd.Context(), a, selection, output) }
	return cmd
}

func summarize(ctx context.Context, a *cli.App, selection *cli.Selection, output *cli.Output) error {
	if output.Format == render.CSV {
		return cli.UsageErrorf("the summary has no rows to write as csv: use --json, or `cclake period`")
	}
	reader, request, err := selection.Open(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	s, err := reader.Summary(ctx, request)
	if err != nil {
		return err
	}
	notes := notice.Costs(s.Caveats)
	if s.Totals == nil {
		notes = notice.NoRows(reader.Library["period"], request.Arguments, s.Caveats)
	}
	switch {
	case output.IsJSON || output.Format == render.JSON:
		err = json.MarshalEncode(jsontext.NewEncoder(a.Stdout, jsontext.WithIndent("  ")), s)
	case s.Totals == nil:
	case output.Format == render.Markdown:
		_, err = fmt.Fprint(a.Stdout, summary.Markdown(s, notes))
	default:
		_, err = fmt.Fprint(a.Stdout, summary.Terminal(s, a.Width(), a.IsStyled()))
	}
	a.Notices(append(notes, notice.Archive(*s.Caveats.Archive)...)...)
	return err
}
