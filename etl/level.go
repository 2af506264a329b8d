package etl

import (
	"context"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// level makes the batches cover exactly the sound segments in raw/, with all
// tombstones applied to them.
func (w *Writer) level(ctx context.Context) error {
	segments, strays, err := w.archive.Segments()
	if err != nil {
		return err
	}
	w.Strays = strays
	w.manifest.noteLost(w.archive, segments)
	if err := w.dropStaleBatches(ctx, segments); err != nil {
		return err
	}
	unknown, skipped, err := sound(ctx, w.archive, w.manifest.without(segments))
	if err != nil {
		return err
	}
	w.unsound = skipped

	if err := w.loadTombstones(ctx, unknown); err != nil {
		return err
	}
	suspects := unknown
	if w.tombstones.Digest() != w.manifest.Enforced {
		suspects = append(segmentsOf(w.manifest.Batches), unknown...)
	}
	hasChanged, err := w.enforce(ctx, suspects)
	if err != nil {
		return err
	}
	w.manifest.Enforced = w.tombstones.Digest()
	if hasChanged {
		return w.level(ctx)
	}

	return parallel.Each(ctx, len(unknown), func(ctx context.Context, i int) error {
		x, err := extract(ctx, w.archive, unknown[i])
		if err != nil {
			return err
		}
		return w.addBatch(unknown[i], x)
	})
}

// dropStaleBatches forgets each batch that has lost a file or a segment.
func (w *Writer) dropStaleBatches(ctx context.Context, segments []archive.Segment) error {
	present := make(map[string]archive.Segment, len(segments))
	for _, segment := range segments {
		present[segment.Name] = segment
	}
	batches := w.manifest.Batches
	isStale := make([]bool, len(batches))
	err := parallel.Each(ctx, len(batches), func(_ context.Context, i int) error {
		isStale[i] = slices.ContainsFunc(batches[i].Files, func(f archive.TableFile) bool { return !w.archive.IsIntact(f) })
		for j, was := range batches[i].Segments {
			// A copied archive has new times, and its segments are no worse for it.
			// Tombstones are read in every run, so they are checked in every run.
			if is := present[was.Name]; (is != was || batches[i].HasTombstones) && w.archive.CheckSegment(was.Name) != nil {
				isStale[i] = true
			} else {
				batches[i].Segments[j] = is
			}
		}
		return nil
	})
	w.manifest.Batches = nil
	for i, b := range batches {
		if isStale[i] {
			clear(w.manifest.Seen) // what it held may have to be archived again
		} else {
			w.manifest.Batches = append(w.manifest.Batches, b)
		}
	}
	return err
}

// sound checks segments, and parts those that can be read from the rest.
func sound(ctx context.Context, a *archive.Archive, segments []archive.Segment) (good []archive.Segment, skipped []error, err error) {
	problems := make([]error, len(segments))
	err = parallel.Each(ctx, len(segments), func(_ context.Context, i int) error {
		problems[i] = a.CheckSegment(segments[i].Name)
		return nil
	})
	for i, problem := range problems {
		if problem == nil {
			good = append(good, segments[i])
		} else {
			skipped = append(skipped, problem)
		}
	}
	return good, skipped, err
}

func (w *Writer) loadTombstones(ctx context.Context, unknown []archive.Segment) error {
	for _, b := range w.manifest.Batches {
		if !b.HasTombstones {
			continue
		}
		entries, err := b.pieces(w.archive)
		if err != nil {
			return err
		}
		if err := w.tombstones.Load(ctx, w.archive, entries); err != nil {
			return err
		}
	}
	return w.loadTombstonesFrom(ctx, w.archive, unknown)
}

func (w *Writer) loadTombstonesFrom(ctx context.Context, a *archive.Archive, segments []archive.Segment) error {
	for _, segment := range segments {
		entries, err := a.Entries(segment.Name)
		if err != nil {
			return err
		}
		if err := w.tombstones.Load(ctx, a, entries); err != nil {
			return err
		}
	}
	return nil
}

// enforce replaces each segment that holds something forgotten, and reports
// whether raw/ is other than the batches take it to be.
func (w *Writer) enforce(ctx context.Context, segments []archive.Segment) (hasChanged bool, err error) {
	if w.tombstones.IsEmpty() {
		return false, nil
	}
	// A rewrite gives its bytes a new hash, which must not bless a flipped bit.
	good, skipped, err := sound(ctx, w.archive, segments)
	if err != nil {
		return false, err
	}
	if len(skipped) > 0 {
		w.manifest.discard()
	}
	matches := make([]bool, len(good))
	err = parallel.Each(ctx, len(good), func(ctx context.Context, i int) (err error) {
		name := good[i].Name
		if matches[i], err = w.tombstones.Matches(ctx, w.archive, name); err != nil || !matches[i] {
			return err
		}
		// The copy is durable before the original goes, so a crash here leaves
		// both, and the next run removes the original.
		if _, err := w.tombstones.Rewrite(ctx, w.archive, w.archive, name); err != nil {
			return err
		}
		return w.archive.RemoveSegment(name)
	})
	for i, segment := range good {
		if matches[i] {
			w.manifest.Batches = slices.DeleteFunc(w.manifest.Batches, func(b batch) bool { return slices.Contains(b.Segments, segment) })
		}
	}
	return slices.Contains(matches, true) || len(skipped) > 0, err
}
