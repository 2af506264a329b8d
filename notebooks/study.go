package notebooks

import (
	"strings"

	"github.com/yuin/goldmark/v2/parser"

	"github.com/cclake/cclake/notebooks/chart"
)

// Study is a notebook that has been run: all that a page needs to show it.
type Study struct {
	name  string
	parts []part
	links []parser.LinkDefinition
	// proseSources are the blocks behind the figures in running text.
	proseSources []*source
}

// A part is one of prose, a note, headlines, a table or a chart.
type part struct {
	prose     string // Markdown, with its figures filled in
	Note      string
	Headlines []headline
	Table     *table
	Chart     *chart.Chart
	Sources   []*source
}

type headline struct{ Value, Caption string }

// A source is a block that was run, and the named blocks that it drew on.
type source struct {
	Name, Command string
	*Result
	inputs []*source
}

// tableRows keeps a page readable when a block selects a whole view.
const tableRows = 200

type table struct {
	Columns []Column
	Rows    [][]string
	Omitted int
}

func newTable(r *Result) *table {
	shown := min(len(r.Rows), tableRows)
	t := &table{Rows: make([][]string, shown), Omitted: r.RowCount - shown}
	for i, column := range r.Columns {
		if !column.IsShown {
			continue
		}
		t.Columns = append(t.Columns, column)
		for j := range t.Rows {
			t.Rows[j] = append(t.Rows[j], r.Rows[j][i].Text)
		}
	}
	if r.IsTransposed && len(t.Columns) > 0 {
		return t.transposed()
	}
	return t
}

// transposed makes headings of the first column, unless that holds numbers.
func (t *table) transposed() *table {
	turned := &table{Columns: []Column{{}}, Omitted: t.Omitted}
	first := 1
	if t.Columns[0].IsNumber {
		first = 0
	}
	for _, row := range t.Rows {
		turned.Columns = append(turned.Columns, Column{Label: strings.Join(row[:first], ""), IsNumber: true})
	}
	for i := first; i < len(t.Columns); i++ {
		line := []string{t.Columns[i].Label}
		for _, row := range t.Rows {
			line = append(line, row[i])
		}
		turned.Rows = append(turned.Rows, line)
	}
	return turned
}

// withInputs lists sources after all that they draw on, each once.
func withInputs(sources ...*source) []*source {
	var all []*source
	seen := map[*source]bool{}
	var visit func([]*source)
	visit = func(sources []*source) {
		for _, s := range sources {
			if !seen[s] {
				seen[s] = true
				visit(s.inputs)
				all = append(all, s)
			}
		}
	}
	visit(sources)
	return all
}
