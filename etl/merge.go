package etl

import (
	"context"
	"errors"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// Lacking returns the segments of from that to does not have, and the files
// there that are no segments. It fails if one of those segments is unsound, or
// if either archive has a newer format.
func Lacking(ctx context.Context, to, from *archive.Archive) (lacking []archive.Segment, strays []string, err error) {
	if err := RefuseNewerFormat(to); err != nil {
		return nil, nil, err
	}
	own, _, err := to.Segments()
	if err != nil {
		return nil, nil, err
	}
	offered, strays, err := from.Segments()
	if err != nil {
		return nil, nil, err
	}
	// A half-copied segment here has the name but not the size, and is replaced.
	sizes := map[string]int64{}
	for _, segment := range own {
		sizes[segment.Name] = segment.Size
	}
	offered = slices.DeleteFunc(offered, func(s archive.Segment) bool {
		size, isHere := sizes[s.Name]
		return isHere && size == s.Size
	})
	lacking, problems, err := sound(ctx, from, offered)
	return lacking, strays, errors.Join(append(problems, err)...)
}

// RefuseNewerFormat fails if a later release has written to the archive. It may
// hold text or tombstones that this one cannot see.
func RefuseNewerFormat(a *archive.Archive) error {
	segments, _, err := a.Segments()
	if err != nil {
		return err
	}
	for _, segment := range loadManifest(a).without(segments) {
		if err := a.CheckSegment(segment.Name); errors.As(err, new(*archive.NewerFormatError)) {
			return err
		}
	}
	return nil
}

// Merge takes in sound segments of another archive, and returns how many were
// new. What either side has forgotten is erased on the way, and never lands.
func (w *Writer) Merge(ctx context.Context, from *archive.Archive, segments []archive.Segment) (added int, err error) {
	if err := w.loadTombstonesFrom(ctx, from, segments); err != nil {
		return 0, err
	}
	isKnown := map[string]bool{}
	for _, segment := range segmentsOf(w.manifest.Batches) {
		isKnown[segment.Name] = true
	}
	names := make([]string, len(segments))
	err = parallel.Each(ctx, len(segments), func(ctx context.Context, i int) error {
		names[i] = segments[i].Name
		matches, err := w.tombstones.Matches(ctx, from, names[i])
		if err != nil {
			return err
		}
		if !matches {
			return w.archive.CopySegment(from, names[i])
		}
		redacted, err := w.tombstones.Rewrite(ctx, from, w.archive, names[i])
		names[i] = redacted.Name
		return err
	})
	if err != nil {
		return 0, err
	}
	return len(slices.DeleteFunc(names, func(name string) bool { return isKnown[name] })), w.level(ctx)
}
