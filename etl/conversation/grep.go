package conversation

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/redact"
	"github.com/cclake/cclake/etl/transcript"
)

// FileHit is a matching line of an archived file.
type FileHit struct {
	Path, SessionID string
	// Line counts from 1, and is 0 for a match in the file's name.
	Line int64
	// At is when the file had last changed.
	At time.Time
	// Before and After are the text next to the first Match, all on one line.
	Before, Match, After string
}

// Grep searches every archived byte: all versions of all files, their names and
// the git history, as they are and with JSON escapes undone. hasSession, if set,
// narrows it to the files of some sessions.
func Grep(ctx context.Context, r *etl.Reader, pattern *Pattern, hasSession func(id string) bool) (hits []FileHit, skipped []error, err error) {
	entries := slices.DeleteFunc(slices.Concat(r.Index.Entries(), r.Index.GitHistory()), func(e *archive.Entry) bool {
		return hasSession != nil && !hasSession(e.SessionID)
	})
	found := make([][]FileHit, len(entries))
	skipped, err = scan(ctx, r, entries, func(i int, data []byte) {
		entry := entries[i]
		found[i] = pattern.appendHit(nil, entry, 0, []byte(entry.Path))
		number := entry.LinesBefore
		for line := range bytes.Lines(transcript.Piece{Data: data, Offset: entry.Offset}.Text()) {
			number++
			found[i] = pattern.appendHit(found[i], entry, number, line)
		}
	})
	if err != nil {
		return nil, skipped, err
	}
	const seamBytes = 4 << 10
	seams, err := r.Index.Seams(ctx, r.Fetch, slices.DeleteFunc(entries, func(e *archive.Entry) bool { return e.IsTranscript }), seamBytes)
	hits = slices.Concat(found...)
	for _, seam := range seams {
		head, _, _ := bytes.Cut(seam.Head, []byte{'\n'})
		line := slices.Concat(seam.Tail[bytes.LastIndexByte(seam.Tail, '\n')+1:], head)
		hits = pattern.appendHit(hits, seam.After, seam.After.LinesBefore+1, line)
	}
	slices.SortStableFunc(hits, func(a, b FileHit) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	hits = slices.CompactFunc(hits, func(a, b FileHit) bool {
		a.At = b.At // a line that several versions have is one hit
		return a == b
	})
	return hits, slices.Concat(r.Skipped, skipped), err
}

func (p *Pattern) appendHit(hits []FileHit, entry *archive.Entry, number int64, line []byte) []FileHit {
	for text := range redact.Readings(line) {
		if match := p.find(text); match != nil {
			hit := FileHit{Path: entry.Path, SessionID: entry.SessionID, Line: number, At: cmp.Or(entry.ModifiedAt, entry.ArchivedAt)}
			hit.Before, hit.Match, hit.After = snippet(bytes.TrimSuffix(text, []byte{'\n'}), match[0], match[1])
			return append(hits, hit)
		}
	}
	return hits
}
