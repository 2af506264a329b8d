package notebooks

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/notebooks/prose"
)

// filled is text whose figures, written {{block.column}}, have been replaced
// by values from the first rows of their blocks.
type filled struct {
	text    string
	sources []*source
	// isIncomplete is set when a block had no rows or a value was null.
	isIncomplete bool
}

func (r *run) fill(text string, write func(Value) string) (f filled, err error) {
	f.text = patterns().figure.ReplaceAllStringFunc(text, func(figure string) string {
		names := patterns().figure.FindStringSubmatch(figure)
		s, lookupErr := r.source(names[1])
		column := 0
		if lookupErr == nil {
			column, lookupErr = s.column(names[2])
		}
		switch {
		case lookupErr != nil:
			err = fmt.Errorf("%s: %w", figure, lookupErr)
		case len(s.Rows) == 0 || s.Rows[0][column].Data == nil:
			f.isIncomplete = true
		default:
			f.sources = append(f.sources, s)
			return write(s.Rows[0][column])
		}
		return ""
	})
	return f, err
}

// prose adds a paragraph, unless one of its figures has no value. That is how
// a notebook says only what the data supports.
func (r *run) prose(markdown string) error {
	var whole filled
	add := func(text string, write func(Value) string) error {
		f, err := r.fill(text, write)
		whole = filled{whole.text + f.text, append(whole.sources, f.sources...), whole.isIncomplete || f.isIncomplete}
		return err
	}
	codeSpans := append(patterns().codeSpan.FindAllString(markdown, -1), "")
	for i, text := range patterns().codeSpan.Split(markdown, -1) {
		if err := add(text, Value.markdown); err != nil {
			return err
		}
		if err := add(codeSpans[i], Value.code); err != nil {
			return err
		}
	}
	if !whole.isIncomplete {
		r.add(part{prose: whole.text})
		r.study.proseSources = append(r.study.proseSources, whole.sources...)
	}
	return nil
}

// headlines adds a large figure for each complete line of the form `value | caption`.
func (r *run) headlines(body string) error {
	var p part
	for line := range strings.Lines(body) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		value, caption, ok := strings.Cut(line, "|")
		if !ok {
			return fmt.Errorf("want `value | caption`, not %q", strings.TrimSpace(line))
		}
		top, err := r.fill(strings.TrimSpace(value), Value.plain)
		if err != nil {
			return err
		}
		bottom, err := r.fill(strings.TrimSpace(caption), Value.plain)
		if err != nil {
			return err
		}
		if !top.isIncomplete && !bottom.isIncomplete {
			p.Headlines = append(p.Headlines, headline{top.text, bottom.text})
			p.Sources = append(append(p.Sources, top.sources...), bottom.sources...)
		}
	}
	if p.Sources = withInputs(p.Sources...); len(p.Headlines) > 0 {
		r.add(p)
	}
	return nil
}

func (v Value) plain() string    { return v.Figure }
func (v Value) markdown() string { return prose.EscapeMarkdown(v.Figure) }

// code writes a value inside a code span, where nothing can be escaped.
func (v Value) code() string { return strings.ReplaceAll(v.Figure, "`", "'") }

// argument writes a value for a flag of a saved query.
func (v Value) argument() string {
	switch data := v.Data.(type) {
	case float64:
		return strconv.FormatFloat(data, 'f', -1, 64)
	case time.Time:
		return data.Format(time.DateOnly)
	}
	return fmt.Sprint(v.Data)
}
