package prose

import "testing"

func TestTextIsWrittenToBeReadBack(t *testing.T) {
	for _, c := range [][2]string{
		{Sentence("été"), "Été."},
		{Sentence("."), "."},
		{commandFor("windows", "-o", `C:\my lake`, "it's", `C:\$it's`), `-o "C:\my lake" "it's" 'C:\$it''s'`},
		{commandFor("linux", "--project", "my app", "it's", "", "$x", "a=請求"), `--project 'my app' 'it'"'"'s' '' '$x' a=請求`},
		{EscapeMarkdown("# $x$ costs $5 | more"), `\# \$x\$ costs $5 \| more`},
		{EscapeMarkdown("1. first"), `1\. first`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
