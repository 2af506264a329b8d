package conversation

import (
	"context"
	"maps"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// lineageOf joins the inline subagents of some pieces. It leaves it to the
// caller's own scan of them to report damage.
func lineageOf(ctx context.Context, r *etl.Reader, entries []*archive.Entry) (transcript.Lineage, error) {
	parts := make([]transcript.Lineage, len(entries))
	_, err := scan(ctx, r, entries, func(i int, data []byte) {
		reader := transcript.NewMessageReader()
		readLines(reader, entries[i], data, &Pattern{}, func(transcript.Message) {})
		parts[i] = reader.Lineage()
	})
	lineage := transcript.Lineage{}
	for _, part := range parts {
		maps.Copy(lineage, part)
	}
	return lineage, err
}

// nameInlineAgents gives their hits the ids that the catalog has for them.
func nameInlineAgents(ctx context.Context, r *etl.Reader, entries []*archive.Entry, hits []*Hit) error {
	hasInline := map[string]bool{}
	for _, hit := range hits {
		if transcript.IsInline(hit.AgentID) {
			hasInline[hit.FileSessionID] = true
		}
	}
	lineage, err := lineageOf(ctx, r, slices.DeleteFunc(slices.Clone(entries), func(e *archive.Entry) bool {
		return !hasInline[e.SessionID] || !e.IsTranscript
	}))
	for _, hit := range hits {
		hit.AgentID = lineage.First(hit.AgentID)
	}
	return err
}
