package cli

import (
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cclake/cclake/internal/notice"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
)

// Output says how to print rows.
type Output struct {
	Format render.Format
	IsJSON bool
	IsWide bool
}

func AddOutputFlags(cmd *cobra.Command) *Output {
	output := AddFormatFlags(cmd, render.Formats...)
	cmd.Flags().BoolVar(&output.IsWide, "wide", false, "show every column of a table, at full width")
	return output
}

// AddFormatFlags gives cmd --json, and a --format that offers two or more formats.
func AddFormatFlags(cmd *cobra.Command, formats ...string) *Output {
	output, last := &Output{Format: render.Table}, len(formats)-1
	cmd.Flags().Var(&output.Format, "format", strings.Join(formats[:last], ", ")+" or "+formats[last])
	cmd.Flags().BoolVarP(&output.IsJSON, "json", "j", false, "short for --format json")
	CompleteWith(cmd, "format", formats)
	return output
}

func (o *Output) IsTable() bool { return o.Format == render.Table && !o.IsJSON }

func CompleteWith(cmd *cobra.Command, flag string, choices []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// Print writes rows to standard output. It fills in the options that the flags and the terminal decide.
func (a *App) Print(rows table.Rows, output *Output, options render.Options) (render.Summary, error) {
	options.Format, options.Width, options.IsStyled = output.Format, a.Width(), a.IsStyled()
	if output.IsJSON {
		if output.Format != render.Table && output.Format != render.JSON {
			return render.Summary{}, UsageErrorf("--json and --format %s disagree: pass one of them", output.Format)
		}
		options.Format = render.JSON
	}
	if output.IsWide {
		options.Width, options.Layout.Show = 0, nil
	}
	return render.Write(a.Stdout, rows, options)
}

// PrintRows prints rows that come from Go and not from a query.
func (a *App) PrintRows(columns []table.Column, values iter.Seq[[]any], output *Output) error {
	next, stop := iter.Pull(values)
	defer stop()
	printed, err := a.Print(table.Pull(columns, next), output, render.Options{})
	a.Notices(notice.Hidden(printed)...)
	return err
}

func (a *App) PrintTable(t *table.Table, output *Output) error {
	return a.PrintRows(t.Columns, slices.Values(t.Rows), output)
}

// Width is $COLUMNS, else the width of the terminal, else 80.
func (a *App) Width() int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	if file, ok := a.Stdout.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			return columns
		}
	}
	return 80
}

func (a *App) IsStyled() bool {
	return IsTerminal(a.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func (a *App) Bold(text string) string {
	if a.IsStyled() {
		return render.Bold(text)
	}
	return text
}
