package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/cmd/cclake/internal/demo"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// stock is an archive that both cclake and the duckdb shell read.
type stock struct {
	home, archive string
	history       demo.Options
	sessionID     string
}

// TestStockDuckDB holds the real shell's answers against cclake's, on an archive
// that has moved to an awkward path.
func TestStockDuckDB(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("the duckdb shell is not on PATH")
	}
	t.Parallel()
	s := newStock(t)
	for _, d := range catalog.Definitions() {
		if d.HasColumns() {
			t.Run("view "+d.Name, func(t *testing.T) {
				t.Parallel()
				s.expectSameRows(t, fmt.Sprintf("select count(*) as n, count(columns(*)) from %s", d.Usage))
			})
		}
	}
	for _, query := range queries.Builtin().All() {
		t.Run("query "+query.Name, func(t *testing.T) {
			if slices.ContainsFunc(query.Params, func(p queries.Param) bool { return p.Flag == "exports" }) {
				t.Skip("reads exports, and no archive")
			}
			t.Parallel()
			args := s.argumentsFor(query)
			script := s.run(t, "", "cclake", append(args, "--show-sql")...)
			expectSameJSON(t, s.shell(t, string(script)), s.run(t, "", "cclake", append(args, "--json")...))
		})
	}
	for heading, sql := range recipes(t) {
		t.Run(heading, func(t *testing.T) {
			t.Parallel()
			s.expectSameRows(t, sql)
		})
	}
	t.Run("comments", func(t *testing.T) {
		expectSameJSON(t, s.shell(t, `
			select name from (
				select view_name as name, comment, internal from duckdb_views()
				union all select table_name, comment, internal from duckdb_tables()
				union all select function_name, comment, internal from duckdb_functions()
				union all select table_name || '.' || column_name, comment, internal from duckdb_columns()
			) where not internal and name[1] <> '_' and coalesce(comment, '') = ''`), nil)
	})
}

func newStock(t *testing.T) *stock {
	t.Helper()
	s := &stock{home: t.TempDir(), history: demo.Options{Seed: 1, End: time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)}}
	s.archive = filepath.Join(s.home, "first")
	if _, err := demo.Generate(t.Context(), filepath.Join(s.home, ".claude"), s.history); err != nil {
		t.Fatal(err)
	}
	s.run(t, "", "cclake", "snapshot")
	moved := filepath.Join(s.home, "it's [a] 倉庫")
	if err := os.Rename(s.archive, moved); err != nil {
		t.Fatal(err)
	}
	s.archive = moved
	ids := s.run(t, "", "cclake", "sql", "--format", "csv", "select arg_max(session_id, (subagent_runs, session_id)) as id from sessions")
	s.sessionID = strings.Fields(string(ids))[1]
	return s
}

// argumentsFor gives a query some filters, and what it cannot run without.
func (s *stock) argumentsFor(query *queries.Query) []string {
	args := []string{"query", query.Name, "--tz", "Asia/Kathmandu", "--since", s.history.Day(3).Format(time.DateOnly)}
	for _, p := range query.Params {
		switch {
		case p.Flag == "session":
			args = append(args, "--session", s.sessionID)
		case p.Flag == "to":
			args = append(args, "--to", "claude-sonnet-5-5")
		case p.Type == queries.Day && p.IsRequired:
			args = append(args, "--"+p.Flag, s.history.Day(demo.Days/2).Format(time.DateOnly))
		}
	}
	return slices.Clip(args)
}

func (s *stock) run(t *testing.T, stdin, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := commandIn(t, s.home, program, args...)
	cmd.Env, cmd.Stdin, cmd.Stderr = append(cmd.Env, "CCLAKE_ARCHIVE="+s.archive), strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, &stderr)
	}
	return out
}

func (s *stock) shell(t *testing.T, sql string) []byte {
	t.Helper()
	return s.run(t, sql, "duckdb", "-readonly", "-bail", "-json", filepath.Join(s.archive, "cclake.duckdb"))
}

func (s *stock) expectSameRows(t *testing.T, sql string) {
	t.Helper()
	expectSameJSON(t, s.shell(t, sql), s.run(t, sql, "cclake", "sql", "--json"))
}

func expectSameJSON(t *testing.T, shell, ours []byte) {
	t.Helper()
	var rows [2][]map[string]any
	for i, text := range [][]byte{shell, ours} {
		// The shell has spelt no rows as nothing and as [{].
		if err := json.Unmarshal(text, &rows[i]); err != nil && len(text) > len("[{]\n") {
			t.Fatalf("%v in %.300s", err, text)
		}
	}
	if len(rows[0]) != len(rows[1]) {
		t.Fatalf("the shell gives %d rows and cclake %d: %.300s", len(rows[0]), len(rows[1]), shell)
	}
	for i, row := range rows[1] {
		for column, value := range row {
			if !isSameValue(rows[0][i][column], value) {
				t.Fatalf("row %d, %s: the shell gives %v and cclake %v", i, column, rows[0][i][column], value)
			}
		}
	}
}

// isSameValue allows for the shell's spelling of times and of wide numbers,
// and for the order in which threads add.
func isSameValue(shell, ours any) bool {
	text := fmt.Sprint(shell)
	if number, ok := ours.(float64); ok {
		parsed, err := strconv.ParseFloat(text, 64)
		return err == nil && math.Abs(parsed-number) <= 1e-9*max(1, math.Abs(number))
	}
	if at, err := time.Parse(time.RFC3339, fmt.Sprint(ours)); err == nil {
		return slices.ContainsFunc([]string{"", "-07", "-07:00"}, func(zone string) bool {
			return at.Format("2006-01-02 15:04:05.999999"+zone) == text
		})
	}
	return text == fmt.Sprint(ours)
}
