package mcp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/mcp"
	"github.com/cclake/cclake/queries"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// archived has the word swordfish wherever a conversation has text.
func archived(t *testing.T) *lake.Lake {
	h := etltest.NewHistory(t)
	a := h.Session("aaaa")
	a.Prompt("my swordfish")
	call := a.Call(etltest.Response{Output: 100_000}, "Bash", etltest.Fields{"command": "echo swordfish"})
	a.Result(call, "a swordfish came out")
	a.Reply(etltest.Response{Content: []etltest.Fields{{"type": "text", "text": "Your swordfish."}}})
	scout := a.Subagent("a1", "scout")
	scout.Prompt("find the swordfish")
	scout.Reply(etltest.Response{Output: 50_000})
	h.Append(a.Path, "{broken swordfish\n")

	b := h.Session("bbbb")
	b.Prompt(strings.Repeat("a long line of the first prompt\n", 1000) + "its last word")
	b.Reply(etltest.Response{Model: "mystery", Output: 1})

	l := lake.At(t.TempDir())
	_, err := l.Snapshot(t.Context(), lake.Request{Settings: config.Settings{Sources: []string{h.Dir}, Machine: "desk"}})
	check(t, err)
	return l
}

// client is the SDK's own, on a pair of pipes.
type client struct {
	*sdk.ClientSession
	t      *testing.T
	called map[string]bool
}

func connect(t *testing.T, reader *ask.Reader) client {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = (&mcp.Server{Reader: reader}).Serve(t.Context(), serverIn, serverOut) // the end of the test cancels it
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	check(t, err)
	t.Cleanup(func() {
		_ = session.Close()
		<-ended
		reader.Close()
	})
	return client{session, t, map[string]bool{}}
}

// call takes a tool's name and its JSON. The text of a tool error begins with "error: ".
func (c client) call(line string) string {
	c.t.Helper()
	name, input, _ := strings.Cut(line, " ")
	c.called[name] = true
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(input)})
	check(c.t, err)
	text := result.Content[0].(*sdk.TextContent).Text
	if len(text) > 21_000 {
		c.t.Errorf("%s gave %d bytes", line, len(text))
	}
	if result.IsError {
		return "error: " + text
	}
	return text
}

func (c client) expect(cases [][2]string) {
	c.t.Helper()
	for _, each := range cases {
		got := c.call(each[0])
		if !regexp.MustCompile("(?s)"+each[1]).MatchString(got) || strings.HasPrefix(got, "error: ") != strings.HasPrefix(each[1], "^error") {
			c.t.Errorf("%s\n got %.1500s\nwant %s", each[0], got, each[1])
		}
	}
}

func TestServer(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks some sixty questions")
	}
	l := archived(t)
	t.Run("every tool", func(t *testing.T) { testEveryTool(t, l) })
	t.Run("no text", func(t *testing.T) { testNoText(t, l) })
}

func testEveryTool(t *testing.T, l *lake.Lake) {
	dir := t.TempDir()
	private, written := filepath.Join(dir, "private.csv"), filepath.Join(dir, "written.csv")
	check(t, os.WriteFile(private, []byte("a\nmarlin\n"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "own.sql"), []byte("copy (select 1) to '"+written+"'; select 1"), 0o600))
	c := connect(t, &ask.Reader{Lake: l, Library: queries.Load(dir), IsConfined: true})
	c.expect([][2]string{
		{`questions {}`, `daily: What did each day cost\?`},
		{`questions {"name": "profile"}`, `by \(source\|name\|label\|item, default name\).*since \(day\)`},
		{`query {"name": "daily"}`, `^day\t.*\tcost_usd\n2026-11-0.*≥\$3.00\n\nNo price for mystery`},
		{`query {"name": "sessions", "arguments": {"--agent_type": "scout", "limit": 1, "session": ["aaaa"], "model": null}}`, `aaaa\t.*\$1.00`},
		{`query {"name": "sessions", "all_columns": true}`, `\tended_at.*my swordfish`},
		{`query {"name": "daily", "arguments": {"project": "shpo"}}`, `nearest: /home/dev/shop`},
		{`views {}`, `selected_requests\(\): `},
		{`views {"name": "requests"}`, `cost_usd\tdouble\tUS dollars`},
		{`sql {"sql": "select sum(cost_usd) / 7 as x from selected_requests()", "arguments": {"session": "aaaa"}}`, `^x\n0.4286$`},
		{`sql {"sql": "select sum(cost_usd) from requests"}`, `\n3\n\n.*No price for mystery`},
		{`sql {"sql": "from range(1000000)"}`, `\n1999\n\nCut here.*limit`},
		{`sql {"sql": "select repeat('é', 100000)"}`, `é\n\nCut here`},
		{`sql {"sql": "select text from messages where session_id = 'aaaa'"}`, `my swordfish`},
		{`explain {"session": "aa"}`, `my swordfish.*\$3.00.*scout`},
		{`search {"text": "your SWORD"}`, `aaaa.*turn 1.*Your swordfish`},
		{`search {"text": "came .ut", "regex": true, "tools": true}`, `a swordfish came out`},
		{`search {"text": "swordfish", "arguments": {"session": "bbbb"}}`, `Nothing matches`},
		{`conversation {"session": "aa", "turn": 1}`, `my swordfish.*Bash.*Your swordfish`},
		{`conversation {"session": "aa", "agent": "a1"}`, `find the swordfish`},
		{`conversation {"session": "bb", "page": 3}`, `ends before this page`},

		{`query {"name": "dayly"}`, `^error: .*there are .*daily`},
		{`query {"name": "daily", "since": "7d"}`, `^error: "since" does not fit: query takes name \(string\), arguments \(object\)`},
		{`query {"name": "daily", "arguments": {"after": "7d"}}`, `^error: .*there are .*since`},
		{`query {"name": "daily", "arguments": {"since": {}}}`, `^error: .*must be a string`},
		{`query {"name": "own"}`, `^error: only one SELECT`},
		{`views {"name": "request"}`, `^error: .*there are .*requests`},
		{`sql {"sql": "from requests", "arguments": {"since": "7d"}}`, `^error: .*selected_requests`},
		{`sql {"sql": "create table t as select 1"}`, `^error: only one SELECT`},
		{fmt.Sprintf(`sql {"sql": %q}`, "from '"+private+"'"), `^error: .*no file outside`},
		{`conversation {"session": "aa", "turn": 9}`, `^error: .*has 1`},
	})
	if _, err := os.Stat(written); err == nil {
		t.Error("a saved query wrote a file")
	}

	first, second := c.call(`conversation {"session": "bb"}`), c.call(`conversation {"session": "bb", "page": 2}`)
	isWhole := strings.Count(first+second, "  a long line of the first prompt\n") == 1000
	if !isWhole || !strings.Contains(first, "Ask for page 2") || !strings.Contains(second, "its last word") {
		t.Errorf("two pages do not make the conversation: …%s\n%.200s…", first[len(first)-200:], second)
	}

	listed, err := c.ListTools(t.Context(), nil)
	check(t, err)
	for _, tool := range listed.Tools {
		if !c.called[tool.Name] {
			t.Errorf("no case calls %s", tool.Name)
		}
	}
	definitions, err := json.Marshal(listed)
	check(t, err)
	if size := len(definitions) + len(c.InitializeResult().Instructions); size >= 4000 {
		t.Errorf("the definitions take %d characters", size)
	}
}

func testNoText(t *testing.T, l *lake.Lake) {
	c := connect(t, &ask.Reader{Lake: l, Library: queries.Builtin(), HidesText: true})
	c.expect([][2]string{
		{`sql {"sql": "from messages"}`, `^error: .*--text`},
		{`sql {"sql": "from lines"}`, `^error: .*--text`},
		{fmt.Sprintf(`sql {"sql": %q}`, "from '"+l.RawDir()+"/*.parquet'"), `^error: .*--text`},
	})
	calls := []string{`explain {"session": "aaaa"}`, `query {"name": "sessions", "all_columns": true}`, `query {"name": "prompts", "all_columns": true}`}
	stored := c.call(`sql {"sql": "select table_name from duckdb_tables()"}`)
	for _, name := range strings.Fields(stored)[1:] {
		calls = append(calls, `sql {"sql": "from `+name+`"}`)
	}
	for _, call := range calls {
		if got := c.call(call); strings.Contains(got, "swordfish") || strings.HasPrefix(got, "error: ") {
			t.Errorf("%s gave %s", call, got)
		}
	}
	for _, name := range []string{"search", "conversation"} {
		if _, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: name}); err == nil {
			t.Errorf("%s is served", name)
		}
	}
}
