package conversation

import (
	"bytes"
	"context"
	"strings"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// Openings returns the beginning of the prompt on each line, as one line of text.
// It is empty for a line that is forgotten or cannot be read.
func Openings(ctx context.Context, r *etl.Reader, lines []transcript.Address) ([]string, error) {
	const openingBytes = 200
	openings := make([]string, len(lines))
	err := eachLine(ctx, r, lines, func(i int, entry *archive.Entry, line, _ []byte) {
		eachMessage(entry, line, &Pattern{}, func(m transcript.Message) {
			if m.Voice != transcript.UserVoice {
				return
			}
			end := runeStart(m.Text, openingBytes)
			openings[i] = strings.TrimSpace(oneLine(m.Text[:end]))
			if end < len(m.Text) {
				openings[i] += "…"
			}
		})
	})
	return openings, err
}

// Excerpt returns what a line says in one voice, or in all if that is empty. Of a
// line that is no message it returns the text, or just the part with some name.
func Excerpt(ctx context.Context, r *etl.Reader, address transcript.Address, voice transcript.Voice, name string) (string, error) {
	var texts []string
	err := eachLine(ctx, r, []transcript.Address{address}, func(_ int, entry *archive.Entry, line, rest []byte) {
		isInResponse := voice == transcript.ReplyVoice || voice == transcript.ThinkingVoice
		collect := func(m transcript.Message) {
			isInResponse = isInResponse && m.Voice != transcript.ResultVoice && m.Voice != transcript.UserVoice
			if m.Voice == voice || voice == "" {
				texts = append(texts, string(m.Text))
			}
		}
		eachMessage(entry, line, &Pattern{}, collect)
		// The address of a response is that of its first line.
		for next := range bytes.Lines(rest) {
			if !isInResponse || len(texts) > 0 {
				break
			}
			eachMessage(entry, next, &Pattern{}, collect)
		}
		if len(texts) == 0 && voice == "" {
			texts = transcript.Passages(line, name)
		}
	})
	return strings.Join(texts, "\n\n"), err
}

// eachLine calls visit, on several cores, with each of some lines that can be read, and the rest of its piece.
func eachLine(ctx context.Context, r *etl.Reader, lines []transcript.Address, visit func(index int, entry *archive.Entry, line, rest []byte)) error {
	ofVersion := map[int64][]int{}
	for i, line := range lines {
		ofVersion[line.Version] = append(ofVersion[line.Version], i)
	}
	// A later piece replaces an unfinished one.
	holders := make([]*archive.Entry, len(lines))
	for _, entry := range r.Index.Entries() {
		for _, i := range ofVersion[entry.VersionAt.UnixMicro()] {
			if entry.Offset <= lines[i].Position && lines[i].Position < entry.End() && entry.IsTranscript {
				holders[i] = entry
			}
		}
	}
	var entries []*archive.Entry
	var indexes []int
	for i, entry := range holders {
		if entry != nil {
			entries, indexes = append(entries, entry), append(indexes, i)
		}
	}
	_, err := scan(ctx, r, entries, func(j int, data []byte) {
		text := transcript.Piece{Data: data, Offset: entries[j].Offset}.Text()
		at := min(lines[indexes[j]].Position-entries[j].Offset, int64(len(text)))
		line, rest, _ := bytes.Cut(text[bytes.LastIndexByte(text[:at], '\n')+1:], []byte{'\n'})
		visit(indexes[j], entries[j], line, rest)
	})
	return err
}
