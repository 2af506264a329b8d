package redact

import (
	"context"
	"errors"

	"github.com/cclake/cclake/etl/archive"
)

var errFound = errors.New("found")

// Matches reports whether a segment still holds something that is forgotten.
func (s *Set) Matches(ctx context.Context, a *archive.Archive, segment string) (bool, error) {
	if s.IsEmpty() {
		return false, nil
	}
	err := a.EachGroup(segment, func(_ archive.GroupPlace, rows []archive.Row) error {
		for i := range rows {
			if s.Apply(&rows[i]) {
				return errFound
			}
		}
		return ctx.Err()
	})
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

// Rewrite commits a redacted copy of a sound segment, under the original's
// time. The same input gives the same file, so a repeat adds nothing.
func (s *Set) Rewrite(ctx context.Context, from, to *archive.Archive, segment string) (archive.Segment, error) {
	header, err := from.ReadHeader(segment)
	if err != nil {
		return archive.Segment{}, err
	}
	writer, err := to.NewSegment()
	if err != nil {
		return archive.Segment{}, err
	}
	defer writer.Abandon()
	err = from.EachGroup(segment, func(_ archive.GroupPlace, rows []archive.Row) error {
		for i := range rows {
			s.Apply(&rows[i])
		}
		return errors.Join(ctx.Err(), writer.WriteGroup(archive.GroupOf(rows)))
	})
	if err != nil {
		return archive.Segment{}, err
	}
	return writer.Commit(archive.CommittedAt(segment), header.Label)
}
