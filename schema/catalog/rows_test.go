package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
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
		"null":                             nil,
		"date '-infinity'":                 "-infinity",
		"true":                             true,
		"-5::hugeint":                      int64(-5),
		"200::utinyint":                    int64(200),
		"18446744073709551615::ubigint":    new(big.Int).SetUint64(1<<64 - 1),
		"-1.25":                            -1.25,
		"1.25::decimal(38, 20)":            1.25,
		"'a text of more than 12 bytes 語'": "a text of more than 12 bytes 語",
		"'b'::enum('a', 'b')":              "b",
		"date '2026-10-01'":                DayOf(noon),
		"timestamp '2026-10-01 12:00'":     noon,
		"interval '3 days 90 minutes'":     "3 days 01:30:00",
		"interval '-1.5 seconds'":          "-00:00:01.5",
		`'{"b":1,"a":2}'::json`:            json.RawMessage(`{"b":1,"a":2}`),
		"[[1], null, [2, null]]":           []any{[]any{int64(1)}, nil, []any{int64(2), nil}},
		"array_value(1, 2)":                []any{int64(1), int64(2)},
		"{b: 1, a: 'x'}":                   []Field{{"b", int64(1)}, {"a", "x"}},
		"map {'k': 1}":                     []any{[]Field{{"key", "k"}, {"value", int64(1)}}},
		"uuid 'aaaaaaaa-0000-4000-8000-000000000001'": "aaaaaaaa-0000-4000-8000-000000000001",
	} {
		var got any
		if err := db.QueryRow(t.Context(), "select "+sql).Scan(&got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %#v, %v; want %#v", sql, got, err, want)
		}
	}
}

func TestArgumentsAndLiteralsStayText(t *testing.T) {
	db := openInMemory(t)
	for _, text := range []string{"", `'); drop table x; --\`, "日本語\n"} {
		var bound, literal *string
		err := db.QueryRow(t.Context(), "select ?, "+Literal(text), text).Scan(&bound, &literal)
		if err != nil || bound == nil || *bound != text || *literal != text {
			t.Errorf("%q came back as %v and %v, %v", text, bound, literal, err)
		}
	}
}

func TestRowsStreamAndReportALateError(t *testing.T) {
	rows, err := openInMemory(t).Query(t.Context(), "select if(range < 300000, range, error('late')) from range(1000000000000)")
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
		db.Use(t.Context(), Session{Variables: map[string]any{"old": "x"}}),
		db.Use(t.Context(), Session{tokyo, map[string]any{"ids": []string{"it's"}}}),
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
