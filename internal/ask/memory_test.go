package ask_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

func TestOnlyAQueryThatRunsOutOfMemoryIsGivenMore(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	h.Session("a").Prompt("Hello.")
	const hungry = "select len(list(i)) from range(4000000) t(i)" // a list cannot spill
	own, err := queries.Parse("own", "from messages")
	check(t, err)
	own.Path = "own.sql"
	reader := &ask.Reader{Lake: newReader(t, h).Lake, Library: queries.Library{"own": own}, IsConfined: true, UsualMemory: 16 << 20}
	defer reader.Close()
	value := func(sql string) any {
		got, _, err := reader.Select(t.Context(), ask.Request{}, sql, ask.Limits{Time: time.Minute, Rows: 1, Bytes: 100})
		check(t, err)
		return got.Rows[0][0]
	}

	for name, run := range map[string]func(){
		"a select": func() { value(hungry) },
		"a study": func() {
			check(t, reader.Script(t.Context(), ask.Request{}, "create temp table t as "+hungry, func(table.Rows) error { return nil }))
		},
		"a saved query on raw/": func() {
			_, err := reader.Table(t.Context(), ask.Request{Query: "own"})
			check(t, err)
		},
	} {
		run()
		if limit := value("select current_setting('memory_limit') || ', ' || current_setting('threads')"); limit != fmt.Sprint("16.0 MiB, ", duck.Threads()) {
			t.Errorf("after %s the limit is %v", name, limit)
		}
	}
}
