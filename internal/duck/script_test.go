package duck

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/cclake/cclake/internal/table"
)

func runScript(t *testing.T, db *DB, sql string) (shown string, err error) {
	err = db.RunScript(t.Context(), sql, func(rows table.Rows) error {
		result, err := table.Collect(rows)
		shown += fmt.Sprint(result.Rows)
		return err
	})
	return shown, err
}

func TestAScriptWritesNoFile(t *testing.T) {
	db, dir := openInMemory(t), t.TempDir()
	for _, sql := range []string{
		"copy (select 1) to OUT",
		"/* a /* b */ c */ explain analyze copy (select 1) to OUT",
		"select $x$ ' $x$; EXPLAIN (analyze, format json) COPY (select 1) to OUT",
		"with c as (copy (select 1) to OUT) select 1",
		"explain analyze with c as not materialized ( /**/ copy (select 1) to OUT) from c",
		"copy (pivot (select 1 as a) on a) to OUT",
		"export database OUT",
		"attach OUT",
		"prepare p as copy (select 1) to OUT",
	} {
		if _, err := runScript(t, db, strings.ReplaceAll(sql, "OUT", Literal(dir+"/out"))); !errors.Is(err, errWrites) {
			t.Errorf("%s: got %v", sql, err)
		}
		if files, _ := os.ReadDir(dir); len(files) > 0 {
			t.Fatalf("%s wrote a file", sql)
		}
	}
}

func TestAScriptShowsItsQueries(t *testing.T) {
	db := openInMemory(t)
	got, err := runScript(t, db, `create temp table t as select 1 as copy; ; insert into t values (2);
		create temp table p as pivot t on copy; select count(copy), '; copy' from t; -- ; export
		pivot t on copy; set variable v = 7; select getvariable('v'); pragma show_tables`)
	if want := "[[2 ; copy]][[1 1]][[7]][[p] [t]]"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := runScript(t, db, "select 1;\n\nselect nope"); err == nil || !strings.Contains(err.Error(), "LINE 3: select nope") {
		t.Errorf("got %v, want the script's own line", err)
	}
}
