package main

import (
	"fmt"

	"github.com/cclake/cclake/cmd/cclake/internal/render"
)

// say prints a line of a command's result. It may quote transcripts.
func (a *app) say(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stdout, render.Line(fmt.Sprintf(format, args...)))
}

// sayList prints the beginning of a list under a heading, unless it is empty.
func (a *app) sayList(heading string, items []string) {
	const most = 10
	if len(items) > 0 {
		a.say("%s", heading)
	}
	for _, item := range items[:min(len(items), most)] {
		a.say("  %s", item)
	}
	if len(items) > most {
		a.say("  and %d more", len(items)-most)
	}
}

// notice prints a line that is no part of the result. It may quote transcripts.
func (a *app) notice(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, render.Line(fmt.Sprintf(format, args...)))
}

func (a *app) notices(sentences ...string) {
	for _, s := range sentences {
		a.notice("%s", s)
	}
}
