package render

import (
	"encoding/csv"
	"encoding/json/jsontext"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"github.com/cclake/cclake/internal/table"
)

// tableOf takes each column's kind from its first value that is not null.
func tableOf(names string, rows ...[]any) *table.Table {
	given := &table.Table{Rows: rows}
	for i, name := range strings.Fields(names) {
		column := table.Column{Name: name}
		for _, row := range rows {
			if _, isNumber := toFloat(row[i]); isNumber {
				column.Kind = table.KindNumber
			}
		}
		given.Columns = append(given.Columns, column)
	}
	return given
}

func printed(t interface{ Fatal(...any) }, given *table.Table, options Options) string {
	var out strings.Builder
	rows := given.Stream()
	if _, err := Write(&out, rows, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCellsByColumnName(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		want  string
	}{
		{"requests", int64(1234567), "1,234,567"},
		{"requests", int64(math.MaxInt64), "9,223,372,036,854,775,807"},
		{"cost_usd", 1234.5, "$1,234.50"},
		{"usd_per_request", 0.00312, "$0.003"},
		{"cost_usd", 1e-9, "<$0.01"},
		{"cost_usd", nil, ""},
		{"saving_usd", -12.0, "-$12.00"},
		{"cost_share", 0.125, "12.5%"},
		{"cost_share", int64(1), "100.0%"},
		{"cost_share", math.NaN(), ""},
		{"cost_ratio", 2.4242, "2.42×"},
		{"startup_tokens_median", 10500.5, "10,501"},
		{"slope_low", 0.987654, "0.988"},
		{"mean", 0.987654, "0.9877"},
		{"year", int64(2026), "2026"},
		{"started_at", time.Date(2026, 10, 1, 14, 5, 9, 0, time.UTC), "2026-10-01 14:05"},
		{"models", []any{"a", "b"}, "a, b"},
		{"title", "a\x1b[31m\nb\u202e", "a␛[31m b�"},
	} {
		if got := Cell(c.name, c.value); got != c.want {
			t.Errorf("%s %v: got %q, want %q", c.name, c.value, got, c.want)
		}
	}
}

func TestJSONKeepsOrderAndDigits(t *testing.T) {
	day := table.DayOf(time.Date(2026, 10, 1, 0, 0, 0, 0, time.UTC))
	got := printed(t, tableOf("z a a day nested",
		[]any{1.0 / 3, math.Inf(1), "<\x1b>", day, []any{[]table.Field{{Name: "k", Value: jsontext.Value("{ }")}}, []any{}}},
	), Options{Format: JSON})
	want := "[\n" + `{"z":0.3333333333333333,"a":null,"a_1":"<\u001b>","day":"2026-10-01","nested":[{"k":{}},[]]}` + "\n]\n"
	if got != want {
		t.Errorf("got %s", got)
	}
	if got := printed(t, tableOf("a"), Options{Format: JSON}); got != "[]\n" {
		t.Errorf("no rows gave %q", got)
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	out := printed(t, tableOf("text n", []any{"=1+1", -1.5}, []any{" \t@x", nil}, []any{"a,\"b\"\nc", nil}), Options{Format: CSV})
	records, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if err != nil || records[1][0] != "'=1+1" || records[1][1] != "-1.5" || records[2][0] != "' \t@x" || records[3][0] != "a,\"b\"\nc" {
		t.Errorf("got %q, %v", records, err)
	}
}

func TestMarkdownHoldsNoMarkup(t *testing.T) {
	out := printed(t, tableOf("title n", []any{"a|b\\|c\n*d* `e` <i>![f](g) &amp; ~~h~~", int64(1)}), Options{Format: Markdown})
	var page strings.Builder
	document := parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser())).Parse([]byte(out))
	renderer := html.New(html.WithExtensions(extension.NewTableHTMLRenderer(), extension.NewStrikethroughHTMLRenderer()))
	if err := renderer.Render(&page, []byte(out), document); err != nil {
		t.Fatal(err)
	}
	if want := "<td>a|b\\|c *d* `e` &lt;i&gt;![f](g) &amp;amp; ~~h~~</td>"; !strings.Contains(page.String(), want) {
		t.Errorf("got %s", page.String())
	}
}

func TestAHugeFloatGainsNoDigits(t *testing.T) {
	if got := Cell("f", 1e300); got != "1e+300" {
		t.Errorf("got %s", got)
	}
}
