package cli

import (
	"fmt"
	"strings"

	"github.com/cclake/cclake/internal/render"
)

// Say prints a line of a command's result. It may quote transcripts.
func (a *App) Say(format string, args ...any) {
	_, _ = fmt.Fprintln(a.Stdout, render.Line(fmt.Sprintf(format, args...)))
}

// Notice prints a line that is no part of the result. It may quote transcripts.
func (a *App) Notice(format string, args ...any) {
	_, _ = fmt.Fprintln(a.Stderr, render.Line(fmt.Sprintf(format, args...)))
}

// Notices prints sentences as one line, if there are any.
func (a *App) Notices(sentences ...string) {
	if len(sentences) > 0 {
		a.Notice("%s", strings.Join(sentences, " "))
	}
}
