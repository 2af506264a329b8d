package conversation

import (
	"bytes"
	"context"
	"iter"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Reading is the messages of some pages. The other fields are known once Parts has been gone through.
type Reading struct {
	// Parts gives the messages in order, a few megabytes at a time. A part does
	// not end between a tool call and its result.
	Parts   iter.Seq[[]transcript.Message]
	Count   int
	Skipped []error
	Err     error
}

// Read reads the pages from first to last.
func (t *Transcript) Read(ctx context.Context, first, last int) *Reading {
	reading := &Reading{Skipped: t.reader.Skipped}
	read := func(entries []*archive.Entry) ([]transcript.Message, bool) {
		found := make([][]transcript.Message, len(entries))
		skipped, err := scan(ctx, t.reader, entries, func(i int, data []byte) {
			eachMessage(entries[i], data, t.pattern, func(m transcript.Message) {
				if t.has(m) {
					m.Text = bytes.Clone(m.Text)
					found[i] = append(found[i], m)
				}
			})
		})
		reading.Skipped, reading.Err = slices.Concat(reading.Skipped, skipped), err
		return slices.Concat(found...), err == nil
	}
	before, entries := t.entries[:t.starts[first-1]], t.entries[t.starts[first-1]:t.starts[last]]
	reading.Parts = func(yield func([]transcript.Message) bool) {
		s := newSequence()
		for range s.parts(repeatedBy(entries, before), read) {
		}
		if reading.Err != nil {
			return
		}
		s.parts(entries, read)(func(part []transcript.Message) bool {
			reading.Count += len(part)
			return yield(part)
		})
	}
	return reading
}

// repeatedBy returns the pieces before some others whose lines those may repeat: the earlier versions.
func repeatedBy(entries, before []*archive.Entry) []*archive.Entry {
	if len(entries) == 0 {
		return nil
	}
	latest := entries[len(entries)-1].VersionAt
	return slices.DeleteFunc(slices.Clone(before), func(e *archive.Entry) bool { return e.VersionAt.Equal(latest) })
}

// A sequence gives each message of a thread once.
type sequence struct {
	queue  transcript.Queue
	isSeen map[transcript.Key]bool
}

func newSequence() *sequence { return &sequence{isSeen: map[transcript.Key]bool{}} }

func (s *sequence) appendNew(said, messages []transcript.Message) []transcript.Message {
	for _, m := range messages {
		if !s.isSeen[m.Key] {
			s.isSeen[m.Key] = true
			said = append(said, s.queue.Add(m)...)
		}
	}
	return said
}

// parts reads so many pieces at a time.
func (s *sequence) parts(entries []*archive.Entry, read func([]*archive.Entry) ([]transcript.Message, bool)) iter.Seq[[]transcript.Message] {
	const piecesAtOnce = 32
	return func(yield func([]transcript.Message) bool) {
		var part []transcript.Message
		for some := range slices.Chunk(entries, piecesAtOnce) {
			messages, ok := read(some)
			if !ok {
				return
			}
			part = s.appendNew(part, messages)
			end := settledLength(part)
			if !yield(part[:end]) {
				return
			}
			part = slices.Clone(part[end:])
		}
		yield(part)
	}
}

// settledLength is that of the longest beginning in which no call awaits its
// result. A call that has none by the next prompt never gets one.
func settledLength(messages []transcript.Message) (length int) {
	awaited := map[string]bool{}
	for i, m := range messages {
		switch m.Voice {
		case transcript.CallVoice:
			awaited[m.CallID] = true
		case transcript.ResultVoice:
			delete(awaited, m.CallID)
		case transcript.UserVoice:
			clear(awaited)
		}
		if len(awaited) == 0 {
			length = i + 1
		}
	}
	return length
}
