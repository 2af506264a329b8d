package conversation

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

var messageReaders = sync.Pool{New: func() any { return transcript.NewMessageReader() }}

// scan calls visit, on several cores, with the bytes of each entry. It passes over
// damaged pieces, and returns one error for each segment that had any.
func scan(ctx context.Context, r *etl.Reader, entries []*archive.Entry, visit func(index int, data []byte)) (skipped []error, err error) {
	var lock sync.Mutex
	var damaged []string
	err = r.Fetch(ctx, entries, func(i int, data []byte, damage error) error {
		if damage == nil {
			visit(i, data)
			return nil
		}
		lock.Lock()
		defer lock.Unlock()
		if !slices.Contains(damaged, entries[i].Segment) {
			damaged, skipped = append(damaged, entries[i].Segment), append(skipped, damage)
		}
		return nil
	})
	return skipped, err
}

// eachMessage visits the messages on those lines of a piece that may match pattern.
func eachMessage(entry *archive.Entry, data []byte, pattern *Pattern, visit func(transcript.Message)) {
	reader := messageReaders.Get().(*transcript.MessageReader)
	defer messageReaders.Put(reader)
	readLines(reader, entry, data, pattern, func(m transcript.Message) {
		if !entry.IsRedacted || m.Voice == "" || !transcript.IsFiller(m.Text) {
			visit(m)
		}
	})
}

func readLines(reader *transcript.MessageReader, entry *archive.Entry, data []byte, pattern *Pattern, visit func(transcript.Message)) {
	reader.Start(transcript.Piece{Path: entry.Path, VersionAt: entry.VersionAt, ModifiedAt: entry.ModifiedAt})
	pattern.candidateLines(transcript.Piece{Data: data, Offset: entry.Offset}.Text(), func(line []byte, offset int) {
		reader.Line(line, entry.Offset+int64(offset), visit)
	})
}

// isSpilledOutput reports whether a piece is of a tool result that was too long for its transcript.
func isSpilledOutput(entry *archive.Entry) bool {
	return entry.Length > 0 && strings.Contains(entry.Path, "/tool-results/")
}
