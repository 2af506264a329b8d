package transcript_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/cclake/cclake/etl/transcript"
)

const reply = `{"type":"assistant","uuid":"u1","sessionId":"s","timestamp":"2026-11-08T03:00:00.000Z","gitBranch":"main",` +
	`"message":{"id":"msg_01aaaaaaaaaaaaaaaaaaaaaa","model":"m","content":[{"type":"text","text":"swordfish"}],"usage":{"output_tokens":7}}}`

func extract(text string) transcript.Facts {
	extractor := transcript.NewExtractor()
	extractor.Add(transcript.Piece{Path: "p/s.jsonl", Data: []byte(text)})
	return extractor.Facts
}

func changed(old, replacement string) string {
	return strings.Replace(reply, old, replacement, 1) + "\n"
}

func nested(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }

// untidy are the forms that lines come in, with their requests and problems.
var untidy = []struct {
	name, text string
	requests   int
	problem    transcript.Problem
}{
	{"clean", reply + "\n", 1, ""},
	{"no newline", reply, 1, ""},
	{"BOM and CRLF", "\ufeff" + reply + "\r\n\r\n", 1, ""},
	{"CR alone", reply + "\r" + reply + "\r", 2, ""},
	{"spaces", strings.NewReplacer(`":`, `" : `, `,"`, `, "`).Replace(reply), 1, ""},
	{"invalid UTF-8", changed("main", "caf\xe9"), 1, ""},
	{"half a surrogate pair", changed("swordfish", `\ud83d`), 1, ""},
	{"two records", reply + reply + "\n", 2, ""},
	{"count in quotes", changed(":7", `:"7"`), 1, ""},
	{"count as a float", changed(":7", ":7.0"), 1, ""},
	{"fields of other types", changed(`"gitBranch":"main"`, `"gitBranch":[1],"cwd":{},"isSidechain":"no","agentId":5`), 1, ""},
	{"content of another type", changed(`[{"type":"text","text":"swordfish"}]`, `[7,null,{"type":"tool_use","input":3}]`), 1, ""},
	{"deep but within the limit", changed(`"swordfish"`, nested(250)), 1, ""},
	{"too deep", changed(`"swordfish"`, nested(400)) + reply, 1, transcript.TooDeep},
	{"torn line", reply[:150] + "\n" + reply, 1, transcript.NotJSON},
	{"record after a torn one", reply[:150] + reply + "\n", 1, transcript.NotJSON},
	{"record after NULs", "\x00\x00\x00" + reply + "\n", 1, transcript.NotJSON},
	{"torn after a record", reply + reply[:150] + "\n", 1, transcript.NotJSON},
	{"no object", "[1,2]\n" + reply, 1, transcript.NotObject},
}

func TestUntidyLinesCostNoRequest(t *testing.T) {
	for _, c := range untidy {
		t.Run(c.name, func(t *testing.T) {
			facts := extract(c.text)
			if len(facts.Usage) != c.requests || slices.ContainsFunc(facts.Usage, func(u transcript.Usage) bool { return u.Output != 7 }) {
				t.Errorf("usage %+v, want %d with 7 output tokens", facts.Usage, c.requests)
			}
			var problem string
			for _, issue := range facts.ParseIssues {
				problem += issue.Problem
			}
			if problem != string(c.problem) {
				t.Errorf("problem %q, want %q", problem, c.problem)
			}
		})
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(reply + "\r\n" + reply + "\r\n")
		if facts := extract(text); len(facts.Usage) != 2 || len(facts.ParseIssues) != 0 {
			t.Errorf("got %+v", facts)
		}
	}
}

func TestTimesInOtherForms(t *testing.T) {
	want := extract(reply).Usage[0].At
	for _, form := range []string{`"2026-11-08T12:00:00+09:00"`, `"2026-11-08T12:00:00.000+0900"`, `"2026-11-08 03:00:00"`, "1794106800000", "1794106800"} {
		if got := extract(changed(`"2026-11-08T03:00:00.000Z"`, form)).Usage[0].At; !got.Equal(want) {
			t.Errorf("%s: got %v, want %v", form, got, want)
		}
	}
}

func TestUnknownTypesAreCounted(t *testing.T) {
	got := extract(strings.Repeat(`{"type":"from-the-future","message":7}`+"\n", 2)).ParseIssues
	if len(got) != 1 || got[0].LineType != "from-the-future" || got[0].Lines != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestSectionsOfInstructions(t *testing.T) {
	got := transcript.DescribeInstructions([]byte("intro\n## 規則\n```\n# a comment\n```\n"))
	want := `[{"heading":"","level":0,"chars":6,"bytes":6},{"heading":"規則","level":2,"chars":26,"bytes":30}]`
	if got.Sections != want || got.Chars != 32 || got.Bytes != 36 {
		t.Errorf("got %+v", got)
	}
}

// FuzzLines holds that any bytes can be extracted into valid text, and that
// redacting them keeps their length and counts, and is done after one pass.
func FuzzLines(f *testing.F) {
	for _, c := range untidy {
		f.Add(c.text)
	}
	for _, line := range talkative {
		f.Add(line)
	}
	redactor := transcript.NewRedactor()
	f.Fuzz(func(t *testing.T, text string) {
		if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
			t.Skip("a piece is decoded before it is redacted")
		}
		before := extract(text)
		for _, u := range before.Usage {
			if !utf8.ValidString(u.MessageID+" "+u.Model+" "+u.GitBranch+" "+u.Iterations) || u.Output < 0 {
				t.Fatalf("unfit row %+v", u)
			}
		}
		once := redact(redactor, text)
		if twice := redact(redactor, once); len(once) != len(text) || twice != once {
			t.Fatalf("redacted once: %q\ntwice: %q", once, twice)
		}
		if after := extract(once); !slices.EqualFunc(before.Usage, after.Usage, func(a, b transcript.Usage) bool { return a.Tokens == b.Tokens }) {
			t.Fatalf("usage was %+v\nand is %+v in %q", before.Usage, after.Usage, once)
		}
	})
}
