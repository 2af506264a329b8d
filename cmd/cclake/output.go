package main

import (
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
	"github.com/cclake/cclake/schema/catalog"
)

// outputFlags say how to print rows.
type outputFlags struct {
	format render.Format
	isJSON bool
	isWide bool
}

func addOutputFlags(cmd *cobra.Command) *outputFlags {
	output := addFormatFlags(cmd, render.Formats...)
	cmd.Flags().BoolVar(&output.isWide, "wide", false, "show every column of a table, at full width")
	return output
}

// addFormatFlags gives cmd --json, and a --format that offers two or more formats.
func addFormatFlags(cmd *cobra.Command, formats ...string) *outputFlags {
	output, last := &outputFlags{format: render.Table}, len(formats)-1
	cmd.Flags().Var(&output.format, "format", strings.Join(formats[:last], ", ")+" or "+formats[last])
	cmd.Flags().BoolVarP(&output.isJSON, "json", "j", false, "short for --format json")
	completeWith(cmd, "format", formats)
	return output
}

func (o *outputFlags) isTable() bool { return o.format == render.Table && !o.isJSON }

func completeWith(cmd *cobra.Command, flag string, choices []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// print writes rows to standard output, and says so if columns did not fit.
// It fills in the options that the flags and the terminal decide.
func (a *app) print(rows render.Rows, output *outputFlags, options render.Options) (count int, err error) {
	options.Format, options.Width, options.IsStyled = output.format, a.width(), a.isStyled()
	if output.isJSON {
		if output.format != render.Table && output.format != render.JSON {
			return 0, usageErrorf("--json and --format %s disagree: pass one of them", output.format)
		}
		options.Format = render.JSON
	}
	if output.isWide {
		options.Width, options.Layout.Show = 0, nil
	}
	summary, err := render.Write(a.stdout, rows, options)
	if err == nil && len(summary.Dropped) > 0 {
		a.notice("No room for %s: see --wide.", strings.Join(summary.Dropped, ", "))
	}
	return summary.Rows, err
}

// printRows prints rows that come from Go and not from a query.
func (a *app) printRows(columns []catalog.Column, values iter.Seq[[]any], output *outputFlags) error {
	rows, stop := render.RowsFrom(columns, values)
	defer stop()
	_, err := a.print(rows, output, render.Options{})
	return err
}

func (a *app) printTable(table *catalog.Table, output *outputFlags) error {
	return a.printRows(table.Columns, slices.Values(table.Rows), output)
}

// orNull makes an empty text a null cell.
func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// width is $COLUMNS, else the width of the terminal, else 80.
func (a *app) width() int {
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	if file, ok := a.stdout.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			return columns
		}
	}
	return 80
}

func (a *app) isStyled() bool {
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func (a *app) bold(text string) string {
	if a.isStyled() {
		return render.Bold(text)
	}
	return text
}
