package render

import (
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
)

// Speaker is the heading of a message.
func Speaker(m transcript.Message) string {
	switch m.Voice {
	case transcript.UserVoice:
		if m.AgentID != "" {
			return "Task"
		}
		return "User"
	case transcript.SummaryVoice:
		return "Summary after compaction"
	case transcript.TeammateVoice:
		return "Teammate"
	case transcript.NoticeVoice:
		return "Notice"
	case transcript.ClientVoice:
		return "Client"
	}
	return "Claude"
}

// Cost writes what some requests cost, marked if it leaves some out. Of no requests it is empty.
func Cost(c conversation.Cost) string {
	switch {
	case c.Requests == 0:
		return ""
	case c.CostUSD == nil:
		return "unpriced"
	case c.UnpricedRequests > 0:
		return "≥" + strings.TrimPrefix(Dollars(*c.CostUSD), "<")
	}
	return Dollars(*c.CostUSD)
}

// Dollars writes an amount to the cent.
func Dollars(amount float64) string { return withUnit("$", "", 1, 2)(amount) }

// Joined puts commas between the texts that are not empty.
func Joined(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}

// Shortened is Line, cut at the right to fit some room.
func Shortened(text string, room int) string {
	return CutEnd(text, max(leastWidth, room))
}
