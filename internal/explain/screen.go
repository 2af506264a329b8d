// Package explain lays out the explanation of a session for one screen of a terminal.
package explain

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
)

// Options say how the screen looks.
type Options struct {
	// Width is in cells. It is kept between 60 and 100, and zero is 80.
	Width    int
	IsStyled bool
}

// The most rows of each section. With them a screen has at most 45 lines.
const (
	mostCauses    = 7
	mostItems     = 6
	mostRebuilds  = 3
	mostSubagents = 3
)

type screen struct {
	*ask.Explanation
	Options
	lines []string
}

// Write prints an explanation.
func Write(w io.Writer, e *ask.Explanation, options Options) error {
	options.Width = min(max(cmp.Or(options.Width, 80), 60), 100)
	s := &screen{Explanation: e, Options: options}
	s.head()
	if e.Total.Requests > 0 {
		s.causes()
		s.context()
		s.items()
		s.rebuilds()
		s.subagents()
		s.saving()
	}
	_, err := io.WriteString(w, strings.Join(s.lines, "\n")+"\n")
	return err
}

// say adds a line, which may quote a transcript.
func (s *screen) say(format string, args ...any) {
	s.lines = append(s.lines, strings.TrimRight(render.CutEnd(fmt.Sprintf(format, args...), s.Width), " "))
}

func (s *screen) embolden() {
	if last := &s.lines[len(s.lines)-1]; s.IsStyled {
		*last = render.Bold(*last)
	}
}

// section begins one, with the headings of its right-hand columns.
func (s *screen) section(title, headings string) {
	s.say("")
	s.say("%s", s.spread(title, headings))
	s.embolden()
}

// spread puts one text at the left of a line and another at its right.
func (s *screen) spread(left, right string) string {
	left = render.CutEnd(left, s.room(right))
	return left + strings.Repeat(" ", max(s.Width-render.Width(left)-render.Width(right), 0)) + right
}

// room is how wide a text can be beside another.
func (s *screen) room(right string) int { return s.Width - render.Width(right) - 1 }

func (s *screen) head() {
	s.say("%s", cmp.Or(s.Title, "Session without a title"))
	s.embolden()
	when := fmt.Sprintf("  %s, %s", s.StartedAt.Format(render.MinuteLayout), span(s.EndedAt.Sub(s.StartedAt)))
	s.say("%.8s  %s%s", s.SessionID, render.CutStart(s.Project, s.Width-10-len(when)), when)

	total := s.Total
	summary := dollars(total.CostUSD) + " for " + render.Counted(total.Requests, "request")
	switch {
	case total.Requests == 0:
		s.say("It made no request, and cost nothing.")
		return
	case total.UnpricedRequests == total.Requests:
		summary = "No price for its " + render.Counted(total.Requests, "request")
	case total.UnpricedRequests > 0:
		summary = fmt.Sprintf("≥%s (%d without a price)", summary, total.UnpricedRequests)
	}
	if s.Main != nil && s.Main.Prompts > 0 {
		summary += " in " + render.Counted(s.Main.Prompts, "turn")
	}
	s.say("%s, on %s", summary, strings.ReplaceAll(strings.Join(total.Models, ", "), "claude-", ""))
	if s.ForkedFromSessionID != "" {
		s.say("A fork of %.8s, whose history it carries but did not pay to write.", s.ForkedFromSessionID)
	}
}

// saving names the command that says how, since a setting must not be cut.
func (s *screen) saving() {
	if best := s.BestSaving; best != nil {
		s.section(fmt.Sprintf("What to change (cclake savings --session %.8s has more)", s.SessionID), "Saving")
		s.say("%s", s.spread(best.Change, dollars(*best.SavingUSD)))
	}
}

func dollars(usd float64) string { return render.Cell("usd", usd) }

// tokens writes 950, 1.2K, 34K and 1.1M.
func tokens[N int64 | float64](count N) string {
	switch n := float64(count); {
	case n < 999.5:
		return fmt.Sprintf("%.0f", n)
	case n < 9950:
		return fmt.Sprintf("%.1fK", n/1e3)
	case n < 999_500:
		return fmt.Sprintf("%.0fK", n/1e3)
	default:
		return fmt.Sprintf("%.1fM", n/1e6)
	}
}

// span writes 40 s, 12 min, 3 h 5 min and 4 days.
func span(d time.Duration) string {
	switch minutes := int(d.Round(time.Minute).Minutes()); {
	case d < time.Minute:
		return fmt.Sprintf("%d s", int(max(d, 0).Seconds()))
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case d < 48*time.Hour:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
	return render.Age(d)
}
