package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cclake/cclake/schema"
)

// A step is a statement of a build, which waits for just those that it must
// follow. Planning and committing use one core, so others run meanwhile.
type step struct {
	schema.Statement
	// then, if set, finishes the step.
	then func(context.Context, *DB, schema.Statement) error

	follows           []*step
	isStarted, isDone bool
}

// stepsOf keeps the order of two statements if either names what the other writes.
func stepsOf(statements []schema.Statement) []*step {
	steps := make([]*step, len(statements))
	names, writes := make([][]string, len(steps)), make([][]string, len(steps))
	touches := func(i, j int) bool {
		return slices.ContainsFunc(writes[j], func(name string) bool { return slices.Contains(names[i], name) })
	}
	for i, s := range statements {
		steps[i] = &step{Statement: s}
		names[i], writes[i] = namesIn(s.SQL)
		for earlier := range i {
			if touches(i, earlier) || touches(earlier, i) {
				steps[i].follows = append(steps[i].follows, steps[earlier])
			}
		}
	}
	return steps
}

// namesIn returns the words of some SQL, and those that it creates or changes.
func namesIn(sql string) (words, written []string) {
	words = strings.FieldsFunc(sql, func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) })
	for i := 2; i < len(words); i++ {
		switch words[i-2] {
		case "create", "replace", "temp", "insert", "delete":
			if slices.Contains([]string{"table", "view", "macro", "into", "from"}, words[i-1]) {
				written = append(written, words[i])
			}
		}
	}
	return words, written
}

func (s *step) isReady() bool {
	return !s.isStarted && !slices.ContainsFunc(s.follows, func(earlier *step) bool { return !earlier.isDone })
}

func (s *step) run(ctx context.Context, db *DB) error {
	err := db.Exec(ctx, shared(s.SQL))
	if err == nil && s.then != nil {
		err = s.then(ctx, db, s.Statement)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	return nil
}

// runSteps gives each idle connection the first step that is ready. After a
// failure it only waits for the steps that have started.
func runSteps(ctx context.Context, idle []*DB, steps []*step) (err error) {
	type result struct {
		step *step
		db   *DB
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
