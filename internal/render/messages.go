package render

import (
	"iter"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/table"
)

// MessageColumns are those of MessageRows.
var MessageColumns = []table.Column{
	{Name: "sent_at", Kind: table.KindTime}, {Name: "role"}, {Name: "tool_name"}, {Name: "text"},
	{Name: "turn_number", Kind: table.KindInteger}, {Name: "is_rewound"},
}

// MessageRows gives a row for each message in one of some voices.
func MessageRows(parts iter.Seq[[]transcript.Message], turns conversation.Turns, voices []transcript.Voice, zone *time.Location) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		tools := map[string]any{}
		for part := range parts {
			for _, m := range part {
				if m.Tool != "" {
					tools[m.CallID] = m.Tool
				}
				if !slices.Contains(voices, m.Voice) {
					continue
				}
				number, isRewound := turnCells(turns.Of(m.Address))
				if !yield([]any{m.At.In(zone), string(m.Voice), tools[m.CallID], string(m.Text), number, isRewound}) {
					return
				}
			}
		}
	}
}

func turnCells(turn *conversation.Turn) (number any, isRewound bool) {
	if turn == nil {
		return nil, false
	}
	return int64(turn.TurnNumber), turn.IsRewound
}
