package render

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/internal/table"
)

// Matches prints what a search found.
type Matches struct {
	Zone *time.Location
	// Width is the room for a line. Zero is no limit.
	Width                int
	IsStyled, HidesCosts bool
	// ShowsTurns gives each match the number of its turn.
	ShowsTurns bool
}

// Write gives each run of matches in a thread a heading, and each match a line.
func (m Matches) Write(w io.Writer, found []conversation.Found) error {
	out, voiceWidth := bufio.NewWriter(w), 0
	for _, f := range found {
		voiceWidth = max(voiceWidth, len(f.Voice))
	}
	for i, f := range found {
		if i == 0 || f.SessionID != found[i-1].SessionID || f.AgentID != found[i-1].AgentID {
			if i > 0 {
				_ = out.WriteByte('\n')
			}
			m.heading(out, f)
		}
		lead := fmt.Sprintf("  %s  %-*s  ", Cell("at", f.At.In(m.Zone)), voiceWidth, f.Voice)
		if m.ShowsTurns && f.Turn != nil {
			lead += fmt.Sprintf("turn %d  ", f.Turn.TurnNumber)
		}
		if f.IsRewound() {
			lead += "(rewound) "
		}
		before, match, after := Line(f.Before), Line(f.Match), Line(f.After)
		if m.Width > 0 {
			before, after = Around(before, match, after, m.Width-len(lead))
		}
		if _, err := fmt.Fprintln(out, lead+before+m.bold(match)+after); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (m Matches) heading(out io.Writer, f conversation.Found) {
	thread := f.SessionID
	if f.AgentID != "" {
		thread += " --agent " + f.AgentID
	}
	_, _ = fmt.Fprintf(out, "%s  %s\n", m.bold(Line(thread)), Line(f.Session.Project))
	title, cost := Line(f.Session.Title), ""
	if !m.HidesCosts {
		cost = Cost(f.Session.Cost)
	}
	if m.Width > 0 {
		title = Shortened(title, m.Width-width(cost)-2)
	}
	if line := Joined(title, cost); line != "" {
		_, _ = fmt.Fprintln(out, line)
	}
}

func (m Matches) bold(text string) string {
	if m.IsStyled {
		return Bold(text)
	}
	return text
}

// Table returns the matches as rows.
func (m Matches) Table(found []conversation.Found) *table.Table {
	t := &table.Table{Columns: []table.Column{
		{Name: "session_id"}, {Name: "agent_id"}, {Name: "sent_at", Kind: table.KindTime}, {Name: "project"}, {Name: "role"}, {Name: "snippet"},
		{Name: "turn_number", Kind: table.KindInteger}, {Name: "is_rewound"}, {Name: "title"}, {Name: "session_cost_usd", Kind: table.KindNumber},
	}}
	for _, f := range found {
		var cost any
		if f.Session.CostUSD != nil && !m.HidesCosts {
			cost = *f.Session.CostUSD
		}
		number, isRewound := turnCells(f.Turn)
		t.Rows = append(t.Rows, []any{
			f.SessionID, table.OrNull(f.AgentID), f.At.In(m.Zone), table.OrNull(f.Session.Project), string(f.Voice), f.Before + f.Match + f.After,
			number, isRewound, table.OrNull(f.Session.Title), cost,
		})
	}
	return t
}
