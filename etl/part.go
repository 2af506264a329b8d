package etl

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// Part picks some pieces. A reader of a part indexes only their files, in all
// versions and folders. A nil Part is the whole archive.
type Part func(sessionID string, versionAt time.Time) bool

// SessionsBeginning picks the sessions whose ids have one of the prefixes, in any case.
func SessionsBeginning(prefixes ...string) Part {
	return func(id string, _ time.Time) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool {
			return len(prefix) <= len(id) && strings.EqualFold(id[:len(prefix)], prefix)
		})
	}
}

// mention is the few columns of an entry that tell whether its batch is needed.
type mention struct {
	Path      string    `column:"path"`
	SessionID string    `column:"session_id"`
	VersionAt time.Time `column:"version_at"`
}

// readPart returns the entries of the part's files. It reads the whole index of
// just the batches that have any.
func (r *Reader) readPart(ctx context.Context, part Part) ([]archive.Entry, error) {
	mentions, entries, err := readIndex[mention](ctx, r)
	if err != nil {
		return nil, err
	}
	isWanted := map[string]bool{} // by the path within the folder
	for _, m := range slices.Concat(mentions...) {
		if part(m.SessionID, m.VersionAt) {
			isWanted[archive.WithinFolder(m.Path)] = true
		}
	}
	for _, e := range entries {
		if part(e.SessionID, e.VersionAt) {
			isWanted[archive.WithinFolder(e.Path)] = true
		}
	}
	parts := make([][]archive.Entry, len(mentions))
	err = parallel.Each(ctx, len(parts), func(_ context.Context, i int) (err error) {
		if slices.ContainsFunc(mentions[i], func(m mention) bool { return isWanted[archive.WithinFolder(m.Path)] }) {
			parts[i], err = r.manifest.Batches[i].pieces(r.Archive)
		}
		return err
	})
	entries = slices.Concat(append(parts, entries)...)
	return slices.DeleteFunc(entries, func(e archive.Entry) bool { return !isWanted[archive.WithinFolder(e.Path)] }), err
}
