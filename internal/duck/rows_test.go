package duck

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/internal/table"
)

func openInMemory(t *testing.T) *DB {
	t.Helper()
	db, err := Open("")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestValuesArriveAsPlainGo(t *testing.T) {
	db := openInMemory(t)
	noon := time.Date(2026, 10, 1, 12, 0, 0, 0, time.UTC)
	for sql, want := range map[string]any{
		"null":                          nil,
		"date '-infinity'":              "-infinity",
		"true":                          true,
		"-5::hugeint":                   int64(-5),
		"200::utinyint":                 int64(200),
		"18446744073709551615::ubigint": table.Decimal("18446744073709551615"),
		"-170141183460469231731687303715884105727::hugeint": table.Decimal("-170141183460469231731687303715884105727"),
		"340282366920938463463374607431768211455::uhugeint": jsontext.Value("340282366920938463463374607431768211455"),
		"-1.25":                 -1.25,
		"0.1::float":            0.1,
		"1.25::decimal(38, 20)": 1.25,
		"100::decimal(38, 20)":  100.0,
		"12345678901234567.890123456789::decimal(38, 20)": table.Decimal("12345678901234567.890123456789"),
		"'a text of more than 12 bytes 語'":                "a text of more than 12 bytes 語",
		"'b'::enum('a', 'b')":                             "b",
		"'\\xff'::blob":                                   []byte{0xff},
		"date '2026-10-01'":                               table.DayOf(noon),
		"timestamp '2026-10-01 12:00'":                    noon,
		"timestamp '9026-10-01 12:00'":                    noon.AddDate(7000, 0, 0),
		"timetz '12:30:00+09'":                            "12:30:00+09",
		"interval '3 days 90 minutes'":                    "3 days 01:30:00",
		"interval 3000000 hours -- to the end":            "3000000:00:00",
		"'101'::bit":                                      "101",
		"union_value(n := 2)":                             "2",
		"{a: 1}::variant":                                 jsontext.Value(`{"a":1}`),
		"[{t: time '12:30'}]":                             jsontext.Value(`[{"t":"12:30:00"}]`),
		`['{"b":1,"a":2}'::json]`:                         jsontext.Value(`[{"b":1,"a":2}]`),
		"[[1], null, [2, null]]":                          []any{[]any{int64(1)}, nil, []any{int64(2), nil}},
		"array_value(1, 2)":                               []any{int64(1), int64(2)},
		"{b: 1, a: 'x'}":                                  []table.Field{{Name: "b", Value: int64(1)}, {Name: "a", Value: "x"}},
		"map {'k': 1}":                                    []any{[]table.Field{{Name: "key", Value: "k"}, {Name: "value", Value: int64(1)}}},
		"uuid 'aaaaaaaa-0000-4000-8000-000000000001'":     "aaaaaaaa-0000-4000-8000-000000000001",
	} {
		rows, err := db.Stream(t.Context(), "select "+sql)
		if err != nil {
			t.Fatalf("%s: %v", sql, err)
		}
		if got, err := table.Collect(rows); err != nil || !reflect.DeepEqual(got.Rows, [][]any{{want}}) {
			t.Errorf("%s = %#v, %v; want %#v", sql, got.Rows, err, want)
		}
	}
}

func TestEveryTypeArrives(t *testing.T) {
	rows, err := openInMemory(t).Stream(t.Context(), "from test_all_types()")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := table.Collect(rows); err != nil || len(got.Rows) != 3 {
		t.Errorf("got %d rows, %v; want the least, the greatest and the null value of each", len(got.Rows), err)
	}
}

func TestLiteralsStayText(t *testing.T) {
	db := openInMemory(t)
	for _, text := range []string{"", `'); drop table x; --\`, "日本語\n"} {
		var literal *string
		if err := db.QueryRow(t.Context(), "select "+Literal(text)).Scan(&literal); err != nil || literal == nil || *literal != text {
			t.Errorf("%q came back as %v, %v", text, literal, err)
		}
	}
}

func TestRowsStreamAndReportALateError(t *testing.T) {
	rows, err := openInMemory(t).Stream(t.Context(), "select if(range < 5000000, range, error('late')) from range(1000000000000)")
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for rows.Next() {
		count++
	}
	if count == 0 || rows.Err() == nil || !strings.Contains(rows.Err().Error(), "late") {
		t.Errorf("read %d rows, then %v", count, rows.Err())
	}
}

func TestCancellingEndsAQuery(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := openInMemory(t).Table(ctx, "select sum(hash(range)) from range(1000000000000)")
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestUseReplacesTheSession(t *testing.T) {
	db := openInMemory(t)
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	var old, day string
	err = errors.Join(
		db.Use(t.Context(), Settings{Variables: map[string]any{"old": "x"}}),
		db.Use(t.Context(), Settings{tokyo, map[string]any{"ids": []string{"it's"}}}),
		db.QueryRow(t.Context(), "select getvariable('ids'), getvariable('old'), timestamptz '2026-10-01 20:00:00Z'::date::varchar").Scan(&ids, &old, &day))
	if err != nil || !reflect.DeepEqual(ids, []string{"it's"}) || old != "" || day != "2026-10-02" {
		t.Errorf("got %q, %q, %q, %v", ids, old, day, err)
	}
}

func TestAnyPathOpensReadOnly(t *testing.T) {
	built, path := filepath.Join(t.TempDir(), "c.duckdb"), filepath.Join(t.TempDir(), "it's [a] 100% #倉庫?x=1")
	db, err := Open("")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(db.Exec(t.Context(), "attach "+Literal(built)+" as c; create table c.t as select 7 as n"), db.Close()); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(built, path); err != nil {
		t.Skip("this system has no such names:", err)
	}
	if db, err = Open(path); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	var n int
	if err := db.QueryRow(t.Context(), "from t").Scan(&n); err != nil || n != 7 {
		t.Errorf("read %d, %v", n, err)
	}
	if db.Exec(t.Context(), "delete from t") == nil {
		t.Error("the catalog can be changed")
	}
}

func TestRunningOutOfMemoryIsOneLine(t *testing.T) {
	err := openInMemory(t).Exec(t.Context(), "set memory_limit = '10MB'; select list(i) from range(10_000_000) as numbers (i)")
	if !IsOutOfMemory(err) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}
