package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/schema"
)

func statementsOf(sqls ...string) (statements []schema.Statement) {
	for i, sql := range sqls {
		statements = append(statements, schema.Statement{File: string(rune('a' + i)), SQL: sql})
	}
	return statements
}

func TestAStepFollowsThoseThatItMust(t *testing.T) {
	steps := stepsOf(statementsOf(
		"create temp table one as select 1",
		"create temp macro two() as table select 2",
		"create temp view both_of as from one, two()",
		"delete from stored where true",
		"insert into stored from both_of",
		"create or replace temp view both_of as select 3", // not before its readers are done
		"create view someone as select 'one_more'",
	))
	var got []string
	for _, s := range steps {
		var files string
		for _, earlier := range s.follows {
			files += earlier.File
		}
		got = append(got, files)
	}
	if want := []string{"", "", "ab", "", "cd", "ce", ""}; !slices.Equal(got, want) {
		t.Errorf("steps follow %q, want %q", got, want)
	}
}

func TestAFailedStepStopsThoseAfterIt(t *testing.T) {
	db, err := Open("")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	steps := stepsOf(statementsOf("create table one as select error('no good')", "create table two as from one", "create table three as select 3"))
	if err := runSteps(t.Context(), []*DB{db}, steps); err == nil || !strings.HasPrefix(err.Error(), "a: ") || !strings.Contains(err.Error(), "no good") {
		t.Errorf("got %v, want the error of the first step", err)
	}
	if steps[1].isStarted || steps[2].isStarted {
		t.Error("a step started after the failure")
	}
}
