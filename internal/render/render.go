// Package render prints rows as a table, JSON, CSV or Markdown. Text from
// transcripts stays text in each of them.
package render

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// Format is a way to print rows. It is a pflag.Value.
type Format string

// The formats. Table and Markdown are for people: they round, and follow a layout.
const (
	Table    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	// Tabs is for a language model, and no flag chooses it. It follows a layout too.
	Tabs Format = "tabs"
)

// Formats lists the names of the formats.
var Formats = []string{string(Table), string(JSON), string(CSV), string(Markdown)}

// Set reads the name of a format.
func (f *Format) Set(name string) error {
	if name = strings.ToLower(name); name == "md" {
		name = string(Markdown)
	}
	if !slices.Contains(Formats, name) {
		return errors.New("want table, json, csv or markdown")
	}
	*f = Format(name)
	return nil
}

func (f *Format) String() string { return string(*f) }

// Type names the value in a flag's help.
func (f *Format) Type() string { return "format" }

// Options says how to print.
type Options struct {
	Format Format
	Layout queries.Layout
	// Width is the room for a table, in terminal cells. Zero is no limit.
	Width int
	// IsVerbatim is for the user's own SQL: headings are the column names, and
	// no column is left out or cut.
	IsVerbatim bool
	// IsFloor marks the dollar totals as lower bounds, as a row that counts
	// unpriced requests does by itself.
	IsFloor bool
	// IsStyled allows bold type.
	IsStyled bool
}

// Summary says what Write printed.
type Summary struct {
	Rows int
	// Dropped names the columns that a table gave up for width.
	Dropped []string
}

// sampleSize is how many rows are read before any is printed. They decide a
// table's widths and decimals; later rows stream through.
const sampleSize = 10_000

// sampleBytes ends the sample early where rows hold long texts.
const sampleBytes = 32 << 20

// result is a sample of rows and the stream that follows it.
type result struct {
	columns []table.Column
	sample  [][]any
	rest    table.Rows
	isWhole bool // the sample is all there is
	count   int
}

func (r *result) all(yield func([]any) bool) {
	for _, row := range r.sample {
		if r.count++; !yield(row) {
			return
		}
	}
	for hasMore := !r.isWhole; hasMore; hasMore = r.rest.Next() {
		if r.count++; !yield(r.rest.Values()) {
			return
		}
	}
}

// Write prints rows. If they fail early it prints nothing.
func Write(w io.Writer, rows table.Rows, options Options) (summary Summary, err error) {
	sample, hasMore, err := table.Head(rows, sampleSize, sampleBytes)
	if err != nil {
		return summary, err
	}
	r := &result{columns: rows.Columns(), sample: sample.Rows, rest: rows, isWhole: !hasMore}
	out := bufio.NewWriterSize(w, 64<<10)
	switch options.Format {
	case JSON:
		err = writeJSON(out, r)
	case CSV:
		err = writeCSV(out, r)
	case Markdown:
		err = writeMarkdown(out, r, options)
	case Tabs:
		err = writeTabs(out, r, options)
	default:
		summary.Dropped, err = writeTable(out, r, options)
	}
	summary.Rows = r.count
	return summary, cmp.Or(err, out.Flush(), rows.Err())
}
