package conversation

import (
	"bytes"
	"context"
	"slices"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// withoutUnsaid drops the hits on words that only passed through the queue. The lines
// that tell have no match, so it reads those of the sessions concerned.
func withoutUnsaid(ctx context.Context, r *etl.Reader, entries []*archive.Entry, hits []*Hit) ([]*Hit, error) {
	sequences := map[string]*sequence{}
	for _, hit := range hits {
		if hit.isQueued {
			sequences[hit.FileSessionID] = newSequence()
		}
	}
	entries = transcripts(slices.DeleteFunc(slices.Clone(entries), func(e *archive.Entry) bool { return sequences[e.SessionID] == nil }))
	steps, pattern := make([][]transcript.Message, len(entries)), linesWith(transcript.QueueMark)
	_, err := scan(ctx, r, entries, func(i int, data []byte) {
		eachMessage(entries[i], data, pattern, func(m transcript.Message) {
			if m.Queue != transcript.NotQueued {
				m.Text = bytes.Clone(m.Text)
				steps[i] = append(steps[i], m)
			}
		})
	})
	isSaid := map[transcript.Key]bool{}
	for i, entry := range entries {
		for _, m := range sequences[entry.SessionID].appendNew(nil, steps[i]) {
			isSaid[m.Key] = true
		}
	}
	return slices.DeleteFunc(hits, func(hit *Hit) bool { return hit.isQueued && !isSaid[hit.Key] }), err
}
