package ask

import (
	"context"
	"strconv"
	"time"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/queries"
)

// Cause is a row of the query profile. Only a single item has a thread and a line.
type Cause struct {
	Source, Name, Label string
	Tokens              int64

	OutputUSD, WriteUSD, RereadUSD, RebuildUSD float64
	CostUSD                                    *float64

	SessionID, AgentID string
	LineVersionAt      time.Time
	LinePosition       int64
}

// Path is the cause's source, name and label, as far as it has them.
func (c Cause) Path() (path []string) {
	for _, part := range []string{c.Source, c.Name, c.Label} {
		if part == "" {
			break
		}
		path = append(path, part)
	}
	return path
}

// Line returns where an item's text is, unless it has none.
func (c Cause) Line() (line transcript.Address, hasLine bool) {
	return transcript.Address{Version: c.LineVersionAt.UnixMicro(), Position: c.LinePosition}, !c.LineVersionAt.IsZero()
}

// Grain is how far a profile goes down.
type Grain string

// The grains.
const (
	ByName  Grain = "name"
	ByLabel Grain = "label"
	ByItem  Grain = "item"
)

// Profile returns the request for the dearest causes that begin with a Path, under the filters of r.
func (r Request) Profile(grain Grain, path []string, limit int) Request {
	arguments := queries.Arguments{"by": {string(grain)}, "limit": {strconv.Itoa(limit)}}
	for i, part := range path {
		arguments[[]string{"only-source", "only-name", "only-label"}[i]] = []string{part}
	}
	return r.For("profile", arguments)
}

// Excerpt returns the text of an item, which is empty if the transcript does not record it.
// Without a source, it is all the text on the line.
func (r *Reader) Excerpt(ctx context.Context, line transcript.Address, source, name string) (string, error) {
	reader, err := r.Text(ctx)
	if err != nil {
		return "", err
	}
	voices := map[string]transcript.Voice{
		"reply": transcript.ReplyVoice, "thinking": transcript.ThinkingVoice, "tool_input": transcript.CallVoice, "tool_result": transcript.ResultVoice,
	}
	return conversation.Excerpt(ctx, reader, line, voices[source], name)
}
