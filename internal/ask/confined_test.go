package ask_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/schematest"
)

func TestConfinedSQL(t *testing.T) {
	t.Parallel()
	h := etltest.NewHistory(t)
	h.Session("a").Prompt("my swordfish")
	h.Session("b").Reply(reply{Output: 1})
	reader := newReader(t, h)
	private := filepath.Join(t.TempDir(), "private.csv")
	check(t, os.WriteFile(private, []byte("a\nmarlin\n"), 0o600))
	paths := strings.NewReplacer("$raw", reader.Lake.RawDir(), "$private", private)
	limits := ask.Limits{Time: time.Minute, Rows: 2, Bytes: 1000}
	before, _ := os.ReadDir(reader.Lake.RawDir())

	for sql, want := range map[string][]row{
		"select text from messages where role = 'user';":                                     {{"my swordfish"}},
		"select count(*) from selected_requests() -- none in a":                              {{0}},
		"from range(1000000000000)":                                                          {{0}, {1}},
		"with recursive n(i) as (select 1 union all select i + 1 from n where i < 2) from n": {{1}, {2}},
	} {
		got, isCut, err := reader.Select(t.Context(), ask.Request{Arguments: queries.Arguments{"session": {"a"}}}, sql, limits)
		if err != nil || !schematest.Matches(got.Rows, want) || isCut != strings.Contains(sql, "range") {
			t.Errorf("%s: got %v, %v, %v", sql, got, isCut, err)
		}
	}

	for _, sql := range []string{
		"from '$private'", "from read_csv('$private')", "from priced('$private')", "from query('select 1')", "from glob('$raw/*')",
		"select 1; select 2", "set threads = 1", "create temp table t as select 1", "",
		"copy (select 1) to '$raw/out.csv'", "/* a /* b */ c */ explain analyze copy (select 1) to '$raw/out.csv'",
		"with c as (copy (select 1) to '$raw/out.csv') select 1", "export database '$raw/out'",
		"select (from enable_logging(storage := 'file', storage_path := '$raw/log'))", "from system.main.ENABLE_LOGGING()",
		"select json_serialize_plan('export database ''$raw/out''')", "select ('x').write_log()",
	} {
		if got, _, err := reader.Select(t.Context(), ask.Request{}, paths.Replace(sql), limits); err == nil || strings.Contains(err.Error(), "marlin") {
			t.Errorf("%s: got %v, %v", sql, got, err)
		}
	}
	if after, _ := os.ReadDir(reader.Lake.RawDir()); len(after) != len(before) {
		t.Errorf("raw/ now holds %v", after)
	}

	brief := ask.Limits{Time: 50 * time.Millisecond, Rows: 1, Bytes: 1}
	if _, _, err := reader.Select(t.Context(), ask.Request{}, "select sum(hash(range)) from range(1000000000000)", brief); err == nil || !strings.Contains(err.Error(), "stopped after") {
		t.Errorf("an endless query gave %v", err)
	}

	own, err := queries.Parse("own", "from messages")
	check(t, err)
	hiding := &ask.Reader{Lake: reader.Lake, Library: queries.Library{"own": own}, HidesText: true}
	defer hiding.Close()
	for _, sql := range []string{"from messages", "from lines", "from '$raw/*.parquet'", "from sessions"} {
		got, _, err := hiding.Select(t.Context(), ask.Request{}, paths.Replace(sql), limits)
		if (err == nil) != (sql == "from sessions") || strings.Contains(fmt.Sprint(got, err), "swordfish") {
			t.Errorf("with text hidden, %s gave %v, %v", sql, got, err)
		}
	}
	if got, err := hiding.Table(t.Context(), ask.Request{Query: "own"}); err == nil {
		t.Errorf("with text hidden, a saved query gave %v", got)
	}
}
