package notebooks

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// canned answers each statement, or saved query, with the result of that name.
type canned struct {
	results map[string]*Result
	calls   [][]string
}

func (c *canned) SQL(_ context.Context, _, sql string) (*Result, error) {
	if r := c.results[sql]; r != nil {
		r.SQL = "select " + sql
		return r, nil
	}
	return nil, errors.New("no such table")
}

func (c *canned) Query(ctx context.Context, name string, commandLine []string) (*Result, error) {
	c.calls = append(c.calls, commandLine)
	return c.SQL(ctx, name, commandLine[0])
}

func result(columns string, rows ...[]any) *Result {
	r := &Result{RowCount: len(rows)}
	for name := range strings.FieldsSeq(columns) {
		r.Columns = append(r.Columns, Column{Name: name, Label: name, IsShown: true, IsDollars: name == "usd"})
	}
	for _, row := range rows {
		var values []Value
		for _, data := range row {
			values = append(values, Value{Data: data, Text: fmt.Sprint(data), Figure: fmt.Sprint(data)})
		}
		r.Rows = append(r.Rows, values)
	}
	return r
}

func newCanned(agent string) *canned {
	none := result("agent usd")
	none.Reason = "no subagent runs in this period"
	day := time.Date(2026, 10, 1, 0, 0, 0, 0, time.UTC)
	return &canned{results: map[string]*Result{
		"costs": result("agent usd day gap", []any{agent, 12.5, day, nil}, []any{"main", 3.0, day.AddDate(0, 0, 1), nil}),
		"none":  none,
	}}
}

// render runs a notebook, and returns its Markdown without the dateline.
func render(runner Runner, source string) (markdown, html string, err error) {
	notebook, err := Parse("study.md", []byte(source))
	if err != nil {
		return "", "", err
	}
	study, err := notebook.Run(context.Background(), runner)
	if err != nil {
		return "", "", err
	}
	var asMarkdown, asHTML strings.Builder
	page := Page{Dateline: "Made today.", Studies: []*Study{study}}
	err = errors.Join(
		page.WriteMarkdown(&asMarkdown, func(string) (string, error) { return "chart.svg", nil }),
		page.WriteHTML(&asHTML),
	)
	return strings.TrimSuffix(asMarkdown.String(), "\n\n---\n\nMade today.\n"), asHTML.String(), err
}

const costs = "~~~sql c hidden\ncosts\n~~~\n"

func TestMarkdown(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"figures": {costs + "**{{c.agent}}** cost {{ c.usd }}: `--agent-type {{c.agent}}`", "**a\\_b** cost 12.5: `--agent-type a_b`"},
		"null":    {costs + "Kept.\n\nThe gap is {{c.gap}}.", "Kept."},
		"no rows": {"~~~sql n hidden\nnone\n~~~\nKept.\n\n{{n.usd}}", "Kept."},
		"reason":  {"~~~sql\nnone\n~~~\nKept.", "*No subagent runs in this period.*\n\nKept."},
		"required": {
			"## A\n~~~sql hidden required\nnone\n~~~\nGone.\n### Gone\n~~~sql\nbroken\n~~~\n## B\nKept.",
			"## A\n\n*No subagent runs in this period.*\n\n## B\n\nKept.",
		},
		"blank language": {"~~~\u00a0\ncode\n~~~", "~~~\u00a0\ncode\n~~~"},
		"other code":     {"~~~sh\necho {{c.usd}}\n~~~", "~~~sh\necho {{c.usd}}\n~~~"},
		"headline":       {costs + "~~~headline\n{{c.usd}} | spent\n{{c.gap}} | lost\n~~~", "- **12.5** spent"},
		"chart":          {costs + "~~~chart\ntype: bar\ntitle: Cost\nx: agent\ny: usd\n~~~", "**Cost**\n\n![Cost](chart.svg)"},
		"structure":      {"Title\n=====\n\nText\n| a |\n| - |\n| b |\n\n- one\n\n- two", "Title\n=====\n\nText\n\n| a |\n| - |\n| b |\n\n- one\n\n- two"},
	} {
		if got, _, err := render(newCanned("a_b"), c.source); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"# Title\n\n~~~sql\nbroken\n~~~":                     "study.md:3: no such table",
		"~~~sql a hiden\ncosts\n~~~":                         `study.md:1: unexpected "hiden"`,
		costs + costs:                                        "study.md:4: an earlier block is already named c",
		costs + "\n{{c.use}}":                                `study.md:5: {{c.use}}: no column "use": there are agent, usd, day, gap`,
		"{{d.usd}}":                                          "study.md:1: {{d.usd}}: no block named d",
		"~~~chart\ntype: line\nx: a\ny: b\n~~~":              "study.md:1: the chart has no data",
		costs + "~~~chart\ntype: pie\n~~~":                   "study.md:4: the type of a chart is",
		costs + "~~~chart\ncolour: red\n~~~":                 `study.md:4: unknown setting "colour: red"`,
		costs + "~~~chart\ntype: bar\nx: usd\ny: agent\n~~~": "study.md:4: agent holds text",
		costs + "~~~query\ncosts --at {{c.gap}}\n~~~":        "study.md:4: {{c.gap}} has no value",
	} {
		if _, _, err := render(newCanned("a"), source); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestValuesStayText(t *testing.T) {
	source := costs + "{{c.agent}} and `{{c.agent}}`\n~~~sql\ncosts\n~~~\n~~~headline\n{{c.agent}} | {{c.agent}}\n~~~\n" +
		"~~~chart\ntype: bar\ntitle: {{c.agent}}\nx: agent\ny: usd\nseries: agent\n~~~\n<script>raw</script>"
	for _, name := range []string{
		`"><img src=x>`, "![a](http://example.com/a)", "[a](b)", "`<script>`", "<http://example.com>", "1. <em>", "- *a*", "{{c.usd}}",
	} {
		_, html, err := render(newCanned(name), source)
		if err != nil {
			t.Fatal(err)
		}
		for _, element := range []string{"<img", "<script", "<a ", "<em>", "<li>", "<p>12.5"} {
			if strings.Contains(html, element) {
				t.Errorf("the name %s became %s", name, element)
			}
		}
	}
}

func TestQueryArguments(t *testing.T) {
	runner := newCanned("two words")
	_, html, err := render(runner, costs+"~~~query\ncclake query costs --at {{ c.day }} \\\n --agent-type {{c.agent}} --stage 'a=b c'\n~~~")
	if want := []string{"costs", "--at", "2026-10-01", "--agent-type", "two words", "--stage", "a=b c"}; err != nil || !slices.Equal(runner.calls[0], want) {
		t.Errorf("got %q, %v; want %q", runner.calls, err, want)
	}
	if want := "--agent-type &#39;two words&#39; --stage &#39;a=b c&#39;"; !strings.Contains(html, want) {
		t.Errorf("the page lacks %s", want)
	}
	if got := strings.Count(html, "select costs"); got != 2 {
		t.Errorf("the table shows %d statements, want its own and that of the block it drew on", got)
	}
}

func TestFileAsEditorsSaveIt(t *testing.T) {
	source := costs + "# Cost\n\nIt was {{c.usd}}.\n"
	crlf := strings.ReplaceAll(source, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, saved := range []string{"\ufeff" + crlf, utf16, strings.ReplaceAll(source, "\n", "\r")} {
		if got, _, err := render(newCanned("a"), saved); err != nil || got != "# Cost\n\nIt was 12.5." {
			t.Errorf("got %q, %v", got, err)
		}
	}
}
