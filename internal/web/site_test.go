package web_test

import (
	"context"
	"errors"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/web"
	"github.com/cclake/cclake/queries"
)

type (
	fields = etltest.Fields
	reply  = etltest.Response
)

const hostile = `"><img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](http://pixel.example/b.png) <http://pixel.example>`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeHistory has a session of $0.30 that reads a big file and nests two subagents, and a hostile one of $4.00 40 days earlier.
func writeHistory(h *etltest.History) {
	says := func(text string) []fields { return []fields{{"type": "text", "text": text}} }
	h.At("2026-09-29 10:00:00")
	bad := h.Session("bad", fields{"cwd": "/home/" + hostile, "gitBranch": hostile})
	bad.Prompt(hostile)
	call := bad.Call(reply{Input: 999_000}, hostile, fields{"file_path": hostile})
	bad.Subagent("b1", hostile, fields{"description": hostile, "toolUseId": call}).Reply(reply{Input: 1000, Content: says(hostile)})
	bad.Result(call, hostile)
	bad.Reply(reply{Content: says(hostile)})

	h.At("2026-11-08 10:00:00")
	s := h.Session("cart")
	s.Prompt("Why is the cart slow?")
	s.Result(s.Call(reply{Write5m: 10_000, Output: 100}, "Read", fields{"file_path": "/home/dev/shop/cart.go"}), strings.Repeat("func swordfish() {}\n", 2600))
	call = s.Call(reply{Write5m: 20_100, Read: 10_000, Output: 100}, "Agent", fields{"description": "Find the loop"})
	outer := s.Subagent("a1", "Explore", fields{"toolUseId": call, "description": "Find the loop"})
	outer.Prompt("Find the loop.")
	inner := outer.Call(reply{Input: 1000}, "Agent", nil)
	outer.Subagent("a2", "Plan", fields{"toolUseId": inner}).Reply(reply{Input: 1000, Content: says("It is quadratic.")})
	s.Result(call, "A \x1b[1;31mred\x1b[0m loop.")
	s.Prompt("<task-notification><task-id>a1</task-id><summary>The agent is done</summary></task-notification>")
	s.Reply(reply{Write5m: 100, Read: 30_100, Output: 10, Content: says("It is **a loop**.\n\n| n | ms |\n|--:|--:|\n| 1 | 2 |")})
	h.At("2026-11-08 10:30:00")
	s.Prompt("Thanks for the cart.")
	s.Reply(reply{Write5m: 30_220, Output: 10})
}

// A client has been let in to a site of its own, whose archive is still to be made.
type client struct {
	*http.Client
	site             *web.Site
	history          *etltest.History
	archive          string
	entrance, origin string
}

func serve(t *testing.T) *client {
	t.Helper()
	c := &client{history: etltest.NewHistory(t), archive: filepath.Join(t.TempDir(), "archive")}
	own := t.TempDir()
	for name, sql := range map[string]string{
		"mine":   "-- How many is that?\n-- param n integer required: a number\nselect getvariable('n') * 2 as doubled, '=1+1' as text",
		"writer": "copy (select 1) to '" + filepath.Join(c.archive, "raw", "out.csv") + "'",
	} {
		check(t, os.WriteFile(filepath.Join(own, name+".sql"), []byte(sql), 0o600))
	}
	reader := &ask.Reader{Lake: lake.At(c.archive), Library: queries.Load(own), IsConfined: true, UsualMemory: 100e6}
	settings := config.Settings{Archive: c.archive, Sources: []string{c.history.Sources()[0].Dir}, Machine: "desk"}
	snapshot := func(ctx context.Context) error {
		_, err := reader.Lake.Snapshot(ctx, lake.Request{Settings: settings})
		return err
	}
	c.site = web.New(web.Options{Reader: reader, Settings: settings, Request: ask.Request{Zone: time.UTC}, Snapshot: snapshot})
	server, err := c.site.Listen(0)
	check(t, err)
	stopped := make(chan error)
	go func() { stopped <- server.Serve(t.Context()) }()
	t.Cleanup(func() {
		check(t, <-stopped)
		reader.Close()
	})

	jar, err := cookiejar.New(nil)
	check(t, err)
	c.Client, c.entrance = &http.Client{Jar: jar, Transport: &http.Transport{}}, server.Address()
	c.origin, _, _ = strings.Cut(c.entrance, "/?")
	c.expect(t, strings.TrimPrefix(c.entrance, c.origin), http.StatusOK, "There is no archive yet")
	return c
}

// send takes headers as pairs of a name and a value.
func (c *client) send(t *testing.T, method, address string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, c.origin+address, nil)
	check(t, err)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := c.Do(request)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return response, string(body)
}

// expect gets a page that has each pattern, or with "!" before it does not.
func (c *client) expect(t *testing.T, address string, status int, patterns ...string) string {
	t.Helper()
	response, page := c.send(t, http.MethodGet, address)
	if response.StatusCode != status {
		t.Errorf("%s has status %d, want %d: %s", address, response.StatusCode, status, regexp.MustCompile(`class="problem">.*`).FindString(page))
	}
	for _, pattern := range patterns {
		pattern, isUnwanted := strings.CutPrefix(pattern, "!")
		if found := regexp.MustCompile("(?s)" + pattern).FindString(page); (found != "") == isUnwanted {
			t.Errorf("%s: %q found %.200q", address, pattern, found)
		}
	}
	return page
}

// follow returns the first link of a page whose address matches.
func follow(t *testing.T, page, pattern string) string {
	t.Helper()
	link := regexp.MustCompile(`href="([^"#]*` + pattern + `[^"#]*)`).FindStringSubmatch(page)
	if link == nil {
		t.Fatalf("no link matches %q", pattern)
	}
	return html.UnescapeString(link[1])
}

func TestSite(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it builds a catalog and asks it much")
	}
	c := serve(t)
	for _, address := range []string{"/profile", "/sessions", "/search?q=a"} {
		c.expect(t, address, http.StatusOK, "There is no archive yet")
	}
	if _, page := c.send(t, http.MethodPost, "/snapshot"); !strings.Contains(page, "has no requests yet") {
		t.Errorf("the overview of an empty archive is %s", page)
	}
	writeHistory(c.history)
	if _, page := c.send(t, http.MethodPost, "/snapshot"); !strings.Contains(page, "$0.32") {
		t.Fatalf("the overview after a snapshot is %s", page)
	}
	t.Run("guards", c.testGuards)
	t.Run("three clicks", c.testThreeClicks)
	t.Run("session", c.testSession)
	t.Run("search", c.testSearch)
	t.Run("questions", c.testQuestions)
	t.Run("SQL", c.testSQL)
	t.Run("text stays text", c.testTextStaysText)
	t.Run("bad addresses", c.testBadAddresses)
	t.Run("periods", c.testPeriods)
	t.Run("deferred parts", c.testDeferredParts)
	t.Run("browser", c.testInABrowser)
	t.Run("a broken catalog", c.testBrokenCatalog)
}

func (c *client) testGuards(t *testing.T) {
	stranger := &client{Client: &http.Client{Transport: c.Transport}, origin: c.origin}
	for _, address := range []string{"/", "/?token=guess", "/static/site.js", "/version"} {
		stranger.expect(t, address, http.StatusForbidden, "!0.32")
	}
	for _, refused := range [][]string{
		{http.MethodGet, "/", "Host", "rebound.example"},
		{http.MethodGet, "/", "Sec-Fetch-Site", "same-site"},
		{http.MethodPost, "/snapshot", "Sec-Fetch-Site", "cross-site"},
		{http.MethodGet, "/snapshot"},
	} {
		if response, _ := c.send(t, refused[0], refused[1], refused[2:]...); response.StatusCode < 400 {
			t.Errorf("%q has status %d", refused, response.StatusCode)
		}
	}
	_, token, _ := strings.Cut(c.entrance, "/?")
	response, _ := c.send(t, http.MethodGet, "//questions?model=opus&"+token)
	if got := response.Request.URL.String(); got != c.origin+"/questions?model=opus" {
		t.Errorf("the token leads to %s", got)
	}
	if policy := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func (c *client) testThreeClicks(t *testing.T) {
	page := c.expect(t, "/", http.StatusOK, "Oct 10 – Nov 8, 2026", `-92% against \$4.00 in the 30 days before`, "Why is the cart slow", "Last snapshot", `!class="problem"`)
	c.expect(t, follow(t, page, "since=2026-11-08"), http.StatusOK, "Sun, Nov 8, 2026", `\$0.32`)
	page = c.expect(t, follow(t, page, `name=Read&amp;source=tool_result`), http.StatusOK, "The dearest items", "shop/cart.go")
	page = c.expect(t, follow(t, page, "/lines/"), http.StatusOK, `<b>\$0.20</b>`, `(func swordfish\(\) \{\}\n){1000}`)
	c.expect(t, follow(t, page, "at="), http.StatusOK, `id="here">\s*<details open>\s*<summary><b>Read<`)
}

func (c *client) testSession(t *testing.T) {
	c.expect(t, "/sessions?_period=all&sort=cost_usd", http.StatusOK, "2 sessions", `/sessions/bad.*/sessions/cart`, `\$4.32`)
	page := c.expect(t, "/sessions/car", http.StatusOK,
		"<strong>a loop</strong>", `cart.go</span>.{0,40}20,1\d\d tokens.{0,50}\$0.21`, `Turn 2</a><b>\$0.15`, "Cache rebuilt, expired", "kB more", "!quadratic",
		"A red loop", `"subject">The agent is done<`)
	page = c.expect(t, follow(t, page, "open=a1"), http.StatusOK, `Find the loop\.`, "!quadratic")
	c.expect(t, follow(t, page, "open=a2"), http.StatusOK, `id="agent-a1".*id="agent-a2".*quadratic`)
}

func (c *client) testSearch(t *testing.T) {
	page := c.expect(t, "/search?q=SLOW+why", http.StatusOK, "1 message", "<mark>Why</mark> is the cart <mark>slow</mark>")
	c.expect(t, follow(t, page, "at="), http.StatusOK, `prompt"[^>]* id="here"`)
	c.expect(t, "/search?q=swordfish", http.StatusOK, "0 messages")
	c.expect(t, "/search?q=swordfish&tools=true", http.StatusOK, "<mark>swordfish")
	c.expect(t, "/search?q=cart&_before=2026-11-08T10:10:00Z", http.StatusOK, "Why is the <mark>", "!Thanks")
}

func (c *client) testQuestions(t *testing.T) {
	c.expect(t, "/questions", http.StatusOK, "How many is that", "/studies/money")
	c.expect(t, "/studies/money", http.StatusOK, "<article", `\$0\.32`)
	c.expect(t, "/questions/mine", http.StatusOK, `name="n"[^>]* required`, "!Doubled")
	page := c.expect(t, "/questions/mine?n=21", http.StatusOK, "Doubled.*>42<", "cclake query mine --n 21 --since 2026-10-10 --until 2026-11-08 --tz UTC")
	c.expect(t, follow(t, page, "format=csv"), http.StatusOK, "^doubled,text\n42,'=1\\+1\n$")
	c.expect(t, "/questions/mine?n=many", http.StatusOK, "want a whole number")
	c.expect(t, "/questions/cost?by=month&by=model&_period=all&format=json", http.StatusOK, `"month":"2026-09","model":"claude-opus-5-5"`)
	c.expect(t, "/questions/prompts", http.StatusOK, `turn=2#turn-2">Thanks for the cart`)
}

func (c *client) testSQL(t *testing.T) {
	sql := func(text string) string { return "/sql?q=" + url.QueryEscape(text) }
	c.expect(t, sql("select 'n=' || count(*) from selected_requests()"), http.StatusOK, ">n=6<", "<code>cost_usd</code>")
	c.expect(t, sql("from range(250) t(i)")+"&_page=2", http.StatusOK, ">249<", "!>199<")
	c.expect(t, sql("select nothing"), http.StatusBadRequest, "Referenced column", "select nothing</textarea>")
	c.expect(t, sql("from read_text('"+filepath.Join(c.archive, "..", "*")+"')"), http.StatusBadRequest, "not allowed")
	c.expect(t, "/questions/writer", http.StatusOK, "only one SELECT")
	if _, err := os.Stat(filepath.Join(c.archive, "raw", "out.csv")); err == nil {
		t.Error("a saved query wrote to raw/")
	}

	// If these went on, they would hold up other SQL for their whole time limit.
	for range 2 {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.origin+sql("select max(hash(i)) from range(1e14::bigint) t(i)"), nil)
		check(t, err)
		if _, err := c.Do(request); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("an endless query gave %v", err)
		}
		cancel()
	}
	impatient := &client{Client: &http.Client{Jar: c.Jar, Transport: c.Transport, Timeout: 15 * time.Second}, origin: c.origin}
	impatient.expect(t, "/sql", http.StatusOK)
}

func (c *client) testTextStaysText(t *testing.T) {
	for _, address := range []string{
		"/sessions/bad?open=b1", "/sessions?_period=all", "/profile?_period=all", "/search?q=onerror&tools=true&_period=all",
		"/questions/branches?_period=all", "/sessions/" + url.PathEscape(hostile), "/sql?q=from+messages",
	} {
		_, page := c.send(t, http.MethodGet, address)
		if found := regexp.MustCompile(`<img src=x|="javascript:|="http://pixel`).FindString(page); found != "" || !strings.Contains(page, "onerror") {
			t.Errorf("%s has %q, or not the text", address, found)
		}
	}
}

func (c *client) testBadAddresses(t *testing.T) {
	c.expect(t, "/nowhere", http.StatusNotFound, "no page")
	c.expect(t, "/sessions/zz", http.StatusNotFound, "No archived session")
	c.expect(t, "/sessions/cart?turn=9", http.StatusNotFound, "this conversation has 2")
	c.expect(t, "/?since=someday", http.StatusBadRequest, "someday")
	c.expect(t, "/sessions?sort=colour", http.StatusBadRequest, "colour")
	c.expect(t, "/sessions?_page=0", http.StatusBadRequest, "numbered from 1")
	c.expect(t, "/sessions?project=nothing", http.StatusOK, "Nothing in the archive matches")
}

func (c *client) testPeriods(t *testing.T) {
	// A query that has a default period keeps it for the same days, and gives it up for others.
	c.expect(t, "/questions/period", http.StatusOK, `\$0.32`, "!--until")
	c.expect(t, "/questions/period?_period=7", http.StatusOK, "--since 2026-11-02 --until 2026-11-08")
	c.expect(t, "/questions/period?_period=all", http.StatusOK, `\$4.32`)
	// Two days that lie far apart still have a narrow bar each.
	c.expect(t, "/?_period=all", http.StatusOK, "Cost by day", `since=2026-09-29&amp;until=2026-09-29"><title>[^<]*</title><rect [^>]* width="1\d\.`)
}

func (c *client) testDeferredParts(t *testing.T) {
	c.site.DeferFrom(1)
	defer c.site.DeferFrom(1000)
	page := c.expect(t, "/", http.StatusOK, `\$0.32`, "!Why is the cart slow", "!Last snapshot")
	page = c.expect(t, follow(t, page, "_part=sessions"), http.StatusOK, "Why is the cart slow", "!Last snapshot")
	c.expect(t, follow(t, page, "_part=archive"), http.StatusOK, "Why is the cart slow", "Last snapshot")
	page = c.expect(t, "/sessions/cart", http.StatusOK, "Turn 2", "!Cache rebuilt")
	c.expect(t, follow(t, page, "_part=context"), http.StatusOK, "Cache rebuilt")
}

func (c *client) testBrokenCatalog(t *testing.T) {
	l := c.site.Reader.Lake
	check(t, os.Remove(l.CatalogPath()))
	check(t, os.WriteFile(l.CatalogPath(), []byte("half a catalog"), 0o600))
	unlock, err := l.Archive.Lock(t.Context(), nil)
	check(t, err)
	c.expect(t, "/", http.StatusServiceUnavailable, "being rewritten")
	unlock()
	c.expect(t, "/profile", http.StatusInternalServerError, "That did not work", `action="/snapshot"`)
	if _, page := c.send(t, http.MethodPost, "/snapshot"); !strings.Contains(page, "$0.32") {
		t.Errorf("the overview after a snapshot is %s", page)
	}
}
