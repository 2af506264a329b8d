package catalog

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/cclake/cclake/internal/duck"
)

// A step is a statement of a build, which waits for just those that it must
// follow. Planning and committing use one core, so others run meanwhile.
type step struct {
	Statement

	follows           []*step
	isStarted, isDone bool
}

// stepsOf keeps the order of two statements if either has a word that names what the other writes.
func stepsOf(statements []Statement) []*step {
	steps := make([]*step, len(statements))
	words := make([][]string, len(steps))
	for i, s := range statements {
		steps[i] = &step{Statement: s}
		words[i] = append(strings.FieldsFunc(s.Body, isNotOfName), s.Name)
		for j, earlier := range steps[:i] {
			if slices.Contains(words[i], earlier.Name) || slices.Contains(words[j], s.Name) {
				steps[i].follows = append(steps[i].follows, earlier)
			}
		}
	}
	return steps
}

func isNotOfName(char rune) bool {
	return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char)
}

func (s *step) isReady() bool {
	return !s.isStarted && !slices.ContainsFunc(s.follows, func(earlier *step) bool { return !earlier.isDone })
}

// runSteps gives each idle connection the first step that is ready. After a
// failure it only waits for the steps that have started.
func runSteps(ctx context.Context, connections []*duck.DB, steps []*step) (err error) {
	idle := slices.Clone(connections)
	type result struct {
		step *step
		db   *duck.DB
		err  error
	}
	results := make(chan result)
	for running := 0; ; running-- {
		for _, s := range steps {
			if err == nil && len(idle) > 0 && s.isReady() {
				db := idle[0]
				idle, s.isStarted, running = idle[1:], true, running+1
				go func() { results <- result{s, db, s.run(ctx, db)} }()
			}
		}
		if running == 0 {
			return err
		}
		r := <-results
		if r.step.isDone, idle = true, append(idle, r.db); err == nil {
			err = r.err
		}
	}
}
