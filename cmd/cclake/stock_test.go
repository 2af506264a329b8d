package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/demo"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// stock is an archive that both cclake and the duckdb shell read.
type stock struct {
	home, archive string
	history       demo.Options
	sessionID     string
	reader        *ask.Reader
}

// TestStockDuckDB holds the real shell's answers against cclake's, on an archive
// that has moved to an awkward path.
func TestStockDuckDB(t *testing.T) {
	needProgram(t, "duckdb")
	t.Parallel()
	s := newStock(t)
	for _, d := range catalog.Definitions() {
		if d.HasColumns() {
			t.Run("view "+d.Name, func(t *testing.T) {
				t.Parallel()
				s.expectSameResult(t, fmt.Sprintf("select count(*) as n, count(columns(*)) from %s having n > 0", d.Usage))
			})
		}
	}
	for _, query := range queries.Builtin().All() {
		t.Run("query "+query.Name, func(t *testing.T) {
			if query.ReadsExports() {
				t.Skip("reads exports, and no archive")
			}
			t.Parallel()
			s.expectSameAnswer(t, query)
		})
	}
	for heading, sql := range recipes(t) {
		t.Run(heading, func(t *testing.T) {
			t.Parallel()
			s.expectSameResult(t, sql)
		})
	}
	t.Run("comments", func(t *testing.T) {
		uncommented := s.shell(t, `
			select name from (
				select view_name as name, comment, internal from duckdb_views()
				union all select table_name, comment, internal from duckdb_tables()
				union all select function_name, comment, internal from duckdb_functions()
				union all select table_name || '.' || column_name, comment, internal from duckdb_columns()
			) where not internal and name[1] <> '_' and coalesce(comment, '') = ''`)
		if len(uncommented) > 0 {
			t.Errorf("these have no comment: %v", uncommented)
		}
	})
}

func newStock(t *testing.T) *stock {
	t.Helper()
	s := &stock{home: t.TempDir(), history: demo.Options{Seed: 1, End: time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)}}
	s.archive = filepath.Join(s.home, "first")
	if _, err := demo.Generate(t.Context(), filepath.Join(s.home, ".claude"), s.history); err != nil {
		t.Fatal(err)
	}
	rare := rareCases(t)
	priceFile := filepath.Join(s.home, ".config", "cclake", "prices.csv")
	const unmatchedPrice = "model,input,cache_write_5m,cache_write_1h,cache_read,output\nno-such-model,1,1,1,1,1"
	check(t, errors.Join(os.MkdirAll(filepath.Dir(priceFile), 0o700), os.WriteFile(priceFile, []byte(unmatchedPrice), 0o600)))
	s.run(t, "", "cclake", "snapshot", "--source", filepath.Join(s.home, ".claude"), "--source", rare.Sources()[0].Dir)
	moved := filepath.Join(s.home, "it's [a] 倉庫")
	if err := os.Rename(s.archive, moved); err != nil {
		t.Fatal(err)
	}
	s.archive = moved
	s.reader = &ask.Reader{Lake: lake.At(moved), Library: queries.Builtin()}
	s.reader.Lake.UsePrices(priceFile)
	t.Cleanup(s.reader.Close)
	ids := s.run(t, "", "cclake", "sql", "--format", "csv", "select arg_max(session_id, (subagent_runs, session_id)) as id from sessions")
	s.sessionID = strings.Fields(string(ids))[1]
	return s
}

// rareCases gives rows to the views for which the demo has none.
func rareCases(t *testing.T) *etltest.History {
	h := etltest.NewHistory(t)
	for i := range 14 { // a fresh step in start-up
		h.At(fmt.Sprintf("2026-11-%d 08:00:00", 24+i/2))
		h.Session(fmt.Sprint("step", i)).Subagent(fmt.Sprint("a", i), "stepper").Reply(etltest.Response{Write5m: 10_000 + 20_000*(i/8)})
	}
	h.At("2026-12-01 09:00:00")
	session, work := h.Session("rare"), etltest.Response{Input: 1_000_000}
	session.Call(work, "Edit", etltest.Fields{"file_path": "/README.md"})
	session.Add("a-type-of-the-future")
	h.Append(session.Path, "not JSON\n")
	session.CostState(work, 5)
	return h
}

// requestFor gives a query some filters, and what it cannot run without.
func (s *stock) requestFor(query *queries.Query) ask.Request {
	day := func(n int) []string { return []string{s.history.Day(n).Format(time.DateOnly)} }
	arguments := queries.Arguments{"since": day(3)}
	if query.Name == "sessions" {
		arguments["sort"], arguments["limit"] = []string{"subagent_runs"}, []string{"40"}
	}
	for _, p := range query.Params {
		switch {
		case p.Flag == "session":
			arguments[p.Flag] = []string{s.sessionID}
		case p.Flag == "to":
			arguments[p.Flag] = []string{"claude-sonnet-5-5"}
		case p.Type == queries.Day && p.IsRequired:
			arguments[p.Flag] = day(demo.Days / 2)
		}
	}
	zone, _ := queries.LoadZone("Asia/Kathmandu")
	return ask.Request{Query: query.Name, Arguments: arguments, Zone: zone}
}

func (s *stock) expectSameAnswer(t *testing.T, query *queries.Query) {
	t.Helper()
	request := s.requestFor(query)
	script, err := s.reader.ShowSQL(t.Context(), request)
	check(t, err)
	ours, err := s.reader.Table(t.Context(), request)
	check(t, err)
	expectSameRows(t, s.shell(t, script), ours)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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

func (s *stock) shell(t *testing.T, sql string) (rows []map[string]any) {
	t.Helper()
	text := s.run(t, sql, "duckdb", "-readonly", "-bail", "-json", filepath.Join(s.archive, "cclake.duckdb"))
	// The shell has spelt no rows as nothing and as [{].
	if err := json.Unmarshal(text, &rows); err != nil && len(text) > len("[{]\n") {
		t.Fatalf("%v in %.300s", err, text)
	}
	return rows
}

func (s *stock) expectSameResult(t *testing.T, sql string) {
	t.Helper()
	var ours *table.Table
	check(t, s.reader.With(t.Context(), ask.Request{Zone: time.UTC}, func(db *duck.DB) (err error) {
		ours, err = db.Table(t.Context(), sql)
		return err
	}))
	expectSameRows(t, s.shell(t, sql), ours)
}

// expectSameRows needs some rows, since two empty results would agree whatever the SQL did.
func expectSameRows(t *testing.T, shell []map[string]any, ours *table.Table) {
	t.Helper()
	if len(shell) != len(ours.Rows) || len(shell) == 0 {
		t.Fatalf("the shell gives %d rows and cclake %d", len(shell), len(ours.Rows))
	}
	var text bytes.Buffer
	var rows []map[string]any
	_, err := render.Write(&text, ours.Stream(), render.Options{Format: render.JSON})
	check(t, errors.Join(err, json.Unmarshal(text.Bytes(), &rows)))
	for i, row := range rows {
		for column, value := range row {
			if !isSameValue(shell[i][column], value) {
				t.Fatalf("row %d, %s: the shell gives %v and cclake %v", i, column, shell[i][column], value)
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
