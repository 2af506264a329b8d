package schedule

import (
	"html"
	"slices"
	"testing"

	"golang.org/x/sys/windows"
)

func TestATaskPassesEveryWordAsItIs(t *testing.T) {
	words := append([]string{"cclake", `C:\my lake\`, `\\server\share`, `a\\"b`}, awkward...)
	got, err := windows.DecomposeCommandLine(html.UnescapeString(schtasks{}.arguments(words...)))
	if err != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v", got, err)
	}
}
