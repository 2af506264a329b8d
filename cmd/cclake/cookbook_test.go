package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

// recipes returns the cookbook's SQL by heading.
func recipes(t *testing.T) map[string]string {
	t.Helper()
	page, err := os.ReadFile(docPath("cookbook.md"))
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, match := range regexp.MustCompile("(?s)## ([^\n]+).*?```sql\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		found[match[1]] = match[2]
	}
	return found
}

func TestCookbook(t *testing.T) {
	t.Parallel()
	type fields = etltest.Fields
	oneDollar := etltest.Response{Output: 50_000}
	h := etltest.NewHistory(t)
	h.At("2026-10-31 09:00:00")
	shop := h.Session("s1")
	shop.Prompt("Go on.")
	shop.Result(shop.Call(etltest.Response{Input: 250_000}, "Read", fields{"file_path": "/a.go"}), "12345")
	shop.Result(shop.Call(etltest.Response{Read: 750_000}, "Read", fields{"file_path": "/a.go"}), "123")
	h.At("2026-11-01 14:00:00")
	shop.Prompt("<command-name>/review</command-name>")
	shop.Call(oneDollar, "Edit", fields{"file_path": "/README.md"})
	shop.Call(oneDollar, "Bash", fields{"command": "go test"})
	h.At("2026-11-02 14:00:00")
	other := h.Session("s2", fields{"cwd": "/other"})
	other.Prompt("Go on.")
	other.Reply(etltest.Response{Input: 500_000, Model: "claude-haiku-4-5"})
	db := schematest.Open(t, h)

	want := map[string][]schematest.Row{
		"Cost by hour of the day":                       {{9, 2, 1.15}, {14, 3, 2.5}},
		"A running total within each month":             {{"2026-10-31", 1.15, 1.15}, {"2026-11-01", 2, 2}, {"2026-11-02", 0.5, 2.5}},
		"A column for each model":                       {{"/home/dev/shop", nil, 3.15}, {"/other", 0.5, nil}},
		"How much input comes from the cache":           {{"/other", 0}, {"/home/dev/shop", 0.75}},
		"The files that put most text into the context": {{"/a.go", 2, 8}},
		"The sessions that changed a file":              {{"s1", 1, "2026-11-01 14:00:01 +0000 UTC"}},
		"What each slash command costs":                 {{"/review", 1, 2, 2}},
		"Bill projects to clients":                      {{"Acme", 3.15}, {"unassigned", 0.5}},
		"The prompts that you repeat":                   {{"Go on.", 2}},
		"A field that no view has":                      {{"go", 1}},
	}
	found := recipes(t)
	if len(found) != len(want) {
		t.Errorf("the cookbook has %d recipes, and %d are tested", len(found), len(want))
	}
	for heading, rows := range want {
		schematest.Expect(t, db, found[heading], rows...)
	}
}
