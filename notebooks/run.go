package notebooks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cclake/cclake/notebooks/prose"
)

// A run is the state of a notebook between two cells.
type run struct {
	runner Runner
	study  *Study
	named  map[string]*source
	// latest is the block that a chart draws unless it names another.
	latest *source
	// level is that of the last heading. While isSkipping, cells are passed
	// over until a heading of that level or above.
	level      int
	isSkipping bool
}

// Run runs every block, and stops with an *Error at the first that fails.
func (n *Notebook) Run(ctx context.Context, runner Runner) (*Study, error) {
	r := &run{runner: runner, study: &Study{name: n.name(), links: n.links}, named: map[string]*source{}}
	for _, c := range n.cells {
		if c.headingLevel > 0 && (!r.isSkipping || c.headingLevel <= r.level) {
			r.level, r.isSkipping = c.headingLevel, false
		}
		if r.isSkipping {
			continue
		}
		if err := r.cell(ctx, c); err != nil {
			return nil, &Error{n.File, c.line, err}
		}
	}
	r.study.proseSources = withInputs(r.study.proseSources...)
	return r.study, nil
}

func (r *run) add(p part) { r.study.parts = append(r.study.parts, p) }

func (r *run) cell(ctx context.Context, c cell) error {
	switch {
	case c.block == nil && c.isLiteral:
		r.add(part{prose: c.source})
		return nil
	case c.block == nil:
		return r.prose(c.source)
	case c.block.kind == chartBlock:
		return r.chart(c.block.body)
	case c.block.kind == headlineBlock:
		return r.headlines(c.block.body)
	}

	if r.named[c.block.name] != nil {
		return fmt.Errorf("an earlier block is already named %s", c.block.name)
	}
	s, err := r.fetch(ctx, c.block)
	if err != nil {
		return err
	}
	if r.latest = s; s.Name != "" {
		r.named[s.Name] = s
	}
	switch isEmpty := len(s.Rows) == 0; {
	case isEmpty && (c.block.isRequired || !c.block.isHidden):
		r.add(s.absence())
		r.isSkipping = c.block.isRequired
	case !c.block.isHidden:
		r.add(part{Table: newTable(s.Result), Sources: withInputs(s)})
	}
	return nil
}

func (r *run) fetch(ctx context.Context, b *block) (s *source, err error) {
	s = &source{Name: b.name}
	if b.kind == sqlBlock {
		for _, word := range strings.FieldsFunc(strings.ToLower(b.body), isNotOfName) {
			if input := r.named[word]; input != nil {
				s.inputs = append(s.inputs, input)
			}
		}
		s.Result, err = r.runner.SQL(ctx, b.name, b.body)
		return s, err
	}

	words := CommandLine(b.body)
	for i, word := range words {
		filled, err := r.fill(word, Value.argument)
		if err != nil {
			return nil, err
		}
		if filled.isIncomplete {
			return nil, fmt.Errorf("%s has no value: mark its block `required`, so that this one is skipped", word)
		}
		words[i], s.inputs = filled.text, slices.Concat(s.inputs, filled.sources)
	}
	s.Command = "cclake query " + prose.Command(words...)
	s.Result, err = r.runner.Query(ctx, b.name, words)
	return s, err
}

func isNotOfName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }

func (r *run) source(name string) (*source, error) {
	if s := r.named[strings.ToLower(name)]; s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("no block named %s has run before this line", name)
}

// absence says in a line why the block has nothing to show.
func (s *source) absence() part {
	return part{Note: prose.Sentence(cmp.Or(s.Reason, "no data in this period"))}
}
