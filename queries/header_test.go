package queries

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

const sampleQuery = `-- Which tools
-- fail most?
--
-- Some help,
-- show it as wrapped.
--
-- param min_calls integer = 10: leave out tools
--   called less often
-- param model as priced text: the prices
-- param by choice(model, agent-type): split
-- param stage text...: group
-- total: calls, cost_usd
-- label calls: Times called
select 1;
-- empty: not in the header
`

func TestHeaderIsHelpFlagsAndLayout(t *testing.T) {
	for _, text := range []string{sampleQuery, strings.ReplaceAll(sampleQuery, " ", "\u00a0")} {
		got, err := Parse("tools", text)
		want := &Query{
			Name: "tools", Question: "Which tools fail most?", Help: "Some help,\nshow it as wrapped.", SQL: text,
			Params: []Param{
				{Flag: "min-calls", Variable: "min_calls", Type: Integer, Default: "10", Help: "leave out tools called less often"},
				{Flag: "model", Variable: "priced", Type: Text, Help: "the prices"},
				{Flag: "by", Variable: "by", Type: Choice, Choices: []string{"model", "agent-type"}, Help: "split"},
				{Flag: "stage", Variable: "stage", Type: Texts, Help: "group"},
			},
			Layout: Layout{Total: []string{"calls", "cost_usd"}, Labels: map[string]string{"calls": "Times called"}},
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestABadFileSpoilsOnlyItself(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"type.sql": "-- Q?\n-- param n int: help", "default.sql": "-- Q?\n-- param n integer = x: help",
		"taken.sql": "-- Q?\n-- param format text: help", "good.sql": "\ufeff-- Q?\rselect 1",
		"large.sql": strings.Repeat(" ", 1<<20+1),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	library := Load(dir)
	for _, name := range []string{"type", "default", "taken"} {
		if _, err := library.Get(name); err == nil || !strings.Contains(err.Error(), name+".sql: line 2: ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := library.Get("large"); err == nil || !strings.Contains(err.Error(), "large.sql is larger than 1 MiB") {
		t.Errorf("got %v", err)
	}
	if good, err := library.Get("good"); err != nil || good.Question != "Q?" {
		t.Errorf("got %+v, %v", good, err)
	}
}

func TestFlagsBecomeVariables(t *testing.T) {
	query, _ := Parse("q", sampleQuery)
	variables, err := query.Bind(
		Arguments{"min-calls": {"1.5k"}, "model": {"m"}, "by": {"agent_type"}, "stage": {"b,", "a"}, "machine": {"new"}, "with-subagents": {"true"}},
		Arguments{"project": {"shop"}, "machine": {"old"}, "model": {"not for priced"}}, time.Now())
	want := Variables{
		"min_calls": int64(1500), "priced": "m", "by": "agent-type", "stage": []string{"b,", "a"},
		"project": "shop", "machine": "new", "with_subagents": true,
	}
	if err != nil || !reflect.DeepEqual(variables, want) {
		t.Errorf("got %v, %v", variables, err)
	}
}

func TestDaysAsPeopleTypeThem(t *testing.T) {
	now := time.Date(2026, 10, 7, 23, 30, 0, 0, time.FixedZone("west", -8*60*60))
	for text, want := range map[string]string{
		"2026-10-01": "2026-10-01", "20261001": "2026-10-01", "2026/10/1": "2026-10-01", "2026年10月1日": "2026-10-01",
		"7d": "2026-10-01", "1w": "2026-10-01", "today": "2026-10-07", "Yesterday": "2026-10-06",
		"1/10/2026": "", "2026-02-30": "", "0d": "", "-7d": "", "7": "",
	} {
		if day, err := parseDay(text, now); (err != nil) != (want == "") || err == nil && day.String() != want {
			t.Errorf("%s: got %s, %v; want %q", text, day, err, want)
		}
	}
}

func TestDotIsTheProjectHere(t *testing.T) {
	here := t.TempDir()
	t.Chdir(here)
	for text, want := range map[string]string{
		".": filepath.ToSlash(here) + "/", "./a/": filepath.ToSlash(here) + "/a/", ".dotfiles": ".dotfiles",
		"./.worktrees/tax": filepath.ToSlash(here) + "/",
	} {
		variables, err := Builtin()["daily"].Bind(Arguments{"project": {text}}, nil, time.Now())
		if got := variables["project"]; err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}
