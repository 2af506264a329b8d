package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/cclake/cclake/internal/duck"
)

func statementsOf(sqls ...string) (statements []Statement) {
	for i, sql := range sqls {
		parsed, _ := parse(string(rune('a'+i)), sql+";")
		statements = append(statements, parsed...)
	}
	return statements
}

func TestAStatementThatIsNotUnderstoodIsRefused(t *testing.T) {
	for _, sql := range []string{"alter table t add b int;", "with a as (select 1) insert into t from a;", "create table t (a int)",
		"create table t (a int); -- why\ncreate table u (b int);"} {
		if statements, err := parse("file", sql); err == nil {
			t.Errorf("%s gave %v", sql, statements)
		}
	}
}

// A table that resolve/ fills and an update does not empty would double its rows.
func TestEachFolderFillsOnlyItsOwnTables(t *testing.T) {
	for folder, declared := range map[string]string{"resolve/*.sql": sessionTables, "append/*.sql": appendedTables} {
		allowed := Statements(declared)
		for _, s := range Statements(folder) {
			if s.IsTemp {
				allowed = append(allowed, s)
			} else if s.Kind != "" || !slices.ContainsFunc(allowed, func(table Statement) bool { return table.Name == s.Name }) {
				t.Errorf("%s writes %s, which is neither temporary nor in schema/%s", s.File, s.Name, declared)
			}
		}
	}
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
	db, err := duck.Open("")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	steps := stepsOf(statementsOf("create table _one as select error('no good')", "create table _two as from _one", "create table _three as select 3"))
	if err := runSteps(t.Context(), []*duck.DB{db}, steps); err == nil || !strings.HasPrefix(err.Error(), "a: ") || !strings.Contains(err.Error(), "no good") {
		t.Errorf("got %v, want the error of the first step", err)
	}
	if steps[1].isStarted || steps[2].isStarted {
		t.Error("a step started after the failure")
	}
}

// With one connection in two places, two portions of the ledger would share their variables.
func TestStepsLeaveTheConnectionsAsTheyWere(t *testing.T) {
	db, err := duck.Open("")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	connections := []*duck.DB{db, nil}
	if err := runSteps(t.Context(), connections[:1], stepsOf(statementsOf("create table _one as select 1"))); err != nil {
		t.Fatal(err)
	}
	if connections[1] != nil {
		t.Error("the first connection took the place of the second")
	}
}
