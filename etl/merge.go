package etl

import (
	"context"
	"errors"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// RefuseNewerFormat fails if a later release has written to the archive. It may
// hold text or tombstones that this one cannot see.
func RefuseNewerFormat(a *archive.Archive) error {
	files, _, err := a.Segments()
	for _, file := range files {
		// A flipped bit can raise the number too.
		if err := a.CheckFormat(file.Name); errors.As(err, new(*archive.NewerFormatError)) && a.HasHash(file.Name) {
			return err
		}
	}
	return err
}

// Merge takes in the sound segments of another archive that are missing or
// damaged here, and returns how many those were. It names the unsound ones.
func (w *Writer) Merge(ctx context.Context, from *archive.Archive) (added int, skipped []error, err error) {
	added, skipped, err = w.takeFrom(ctx, from, isAny)
	if err == nil {
		err = errors.Join(w.dropReplaced(), w.keepSpares())
	}
	if err != nil {
		return added, skipped, err
	}
	return added, skipped, w.sync(ctx)
}

// takeFrom copies the wanted segments that raw/ lacks. The tombstones come first,
// so that what either side has forgotten is erased on the way, and never lands.
func (w *Writer) takeFrom(ctx context.Context, from *archive.Archive, isWanted func(segment) bool) (added int, skipped []error, err error) {
	offered, skipped, err := w.lacking(ctx, from, isWanted)
	if err != nil {
		return 0, nil, err
	}
	if err := w.readNotes(ctx, from, offered); err != nil {
		return 0, nil, err
	}
	notes := slices.DeleteFunc(slices.Clone(offered), func(s segment) bool { return !s.isNote() })
	damaged := w.damagedIDs()
	for _, segments := range [][]segment{notes, slices.DeleteFunc(slices.Clone(offered), segment.isNote)} {
		err := parallel.Each(ctx, len(segments), func(ctx context.Context, i int) (err error) {
			s := segments[i]
			s.Segment, err = w.copyRedacted(ctx, from, w.archive, s.Name)
			if err == nil {
				w.admitCopy(s)
			}
			return err
		})
		if err != nil {
			return 0, nil, err
		}
	}
	for _, s := range offered {
		if damaged[s.ID] && !s.isStandIn() {
			w.Mended = append(w.Mended, Mended{Segment: s.Name, From: from.SegmentPath(""), IsWhole: true})
		}
	}
	w.catchUp()
	return len(offered), skipped, w.readNotes(ctx, w.archive, w.noted())
}

// damagedIDs returns those of the segments that are damaged, missing or lost in part.
func (w *Writer) damagedIDs() map[string]bool {
	ids := map[string]bool{}
	for _, s := range slices.Concat(w.lost(), w.standIns()) {
		ids[s.ID] = true
	}
	for name := range w.unsound {
		ids[w.describe(name).ID] = true
	}
	return ids
}

// lacking returns the sound segments of from that are wanted and add something.
func (w *Writer) lacking(ctx context.Context, from *archive.Archive, isWanted func(segment) bool) (lacking []segment, unsound []error, err error) {
	files, _, err := from.Segments()
	if err != nil {
		return nil, []error{err}, nil
	}
	files = slices.DeleteFunc(files, func(file archive.Segment) bool { return w.sound[file.Name].Name != "" })
	held, found, problems := w.held(), make([]segment, len(files)), make([]error, len(files))
	err = parallel.Each(ctx, len(files), func(_ context.Context, i int) error {
		s := segment{Segment: files[i]}
		s.Header, problems[i] = from.ReadHeader(s.Name)
		isWhole, isHeld := held[s.ID]
		if problems[i] != nil || isWhole || isHeld && s.isStandIn() || !isWanted(s) {
			return nil
		}
		problems[i] = from.CheckHash(s.Name)
		if problems[i] == nil {
			found[i] = s
		}
		return nil
	})
	lacking = slices.DeleteFunc(found, func(s segment) bool { return s.Name == "" })
	return lacking, slices.DeleteFunc(problems, func(problem error) bool { return problem == nil }), err
}

// copyRedacted copies a sound segment with the tombstones applied.
func (w *Writer) copyRedacted(ctx context.Context, from, to *archive.Archive, name string) (archive.Segment, error) {
	matches, err := w.tombstones.Matches(ctx, from, name)
	switch {
	case err != nil:
		return archive.Segment{}, err
	case matches:
		return w.tombstones.Rewrite(ctx, from, to, name)
	}
	return to.CopySegment(from, name)
}
