package web

import (
	"slices"

	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/ask"
)

// A linePage is the text of one item or one line, and what it cost.
type linePage struct {
	Session sessionHeading
	// InPlace leads to it in its conversation.
	InPlace string
	Items   []causeRow
	Text    excerpt
}

func (v *visit) line() error {
	var line transcript.Address
	if err := line.UnmarshalText([]byte(v.r.PathValue("line"))); err != nil {
		return badAddress{err}
	}
	source, name := v.param("source"), v.param("name")
	text := v.meanwhile(func() (string, error) { return v.Reader.Excerpt(v.ctx, line, source, name) })
	c, err := v.conversation(v.r.PathValue("session"), v.param("agent"))
	if err != nil {
		return err
	}
	items, err := v.remember([]any{c.Thread.ThreadKey, line}, func() ([]ask.Cause, error) { return v.Reader.ItemsOn(v.ctx, c.Thread, line) })
	if err != nil {
		return err
	}
	items = slices.DeleteFunc(slices.Clone(items), func(item ask.Cause) bool { return source != "" && (item.Source != source || item.Name != name) })
	page := linePage{Session: v.sessionHeading(c.Session), InPlace: lineAddress(v.sessionAddress(c.Session.SessionID, c.Thread.AgentID), line), Items: v.causeRows(items)}
	for i, item := range items {
		page.Items[i].Address = v.profileAddress(item.Path())
	}
	whole, err := text()
	if err != nil {
		return err
	}
	const mostBytes = 2 << 20
	page.Text = newExcerpt(string(withoutColours([]byte(whole))), mostBytes)
	return v.show("line", "Text", page)
}
