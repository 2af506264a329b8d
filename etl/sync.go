package etl

import (
	"context"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/transcript"
)

// sync applies the tombstones to raw/, and makes the batches cover exactly the
// sound segments.
func (w *Writer) sync(ctx context.Context) error {
	digest := w.tombstones.Digest()
	isStricter := digest != "" && (digest != w.state.Enforced || w.state.EnforcedBy != transcript.Version)
	if isStricter {
		// A rewrite gives a segment a new hash, which would hide a flipped bit.
		if err := w.check(ctx, w.list()); err != nil {
			return err
		}
		if err := w.mend(ctx); err != nil {
			return err
		}
	}
	suspects := where(w.sound, func(s segment) bool { return !s.isNote() && (isStricter || w.unseen[s.Name]) })
	if err := w.enforce(ctx, suspects); err != nil {
		return err
	}
	if w.IsForgetUnfinished() {
		// What was set aside cannot be redacted. All that was sound in it is in raw/.
		if err := w.archive.Damaged().RemoveSegments(); err != nil {
			return err
		}
	}
	if err := w.extractNew(ctx); err != nil {
		return err
	}
	if err := w.eraseSplitSecrets(ctx, isStricter); err != nil {
		return err
	}
	w.state.Enforced, w.state.EnforcedBy = w.tombstones.Digest(), transcript.Version
	return nil
}

// enforce replaces each segment that holds something forgotten by a redacted copy.
func (w *Writer) enforce(ctx context.Context, suspects []segment) error {
	err := parallel.Each(ctx, len(suspects), func(ctx context.Context, i int) error {
		original := suspects[i]
		matches, err := w.tombstones.Matches(ctx, w.archive, original.Name)
		if err != nil || !matches {
			return err
		}
		redacted := original
		redacted.Segment, err = w.tombstones.Rewrite(ctx, w.archive, w.archive, original.Name)
		if err != nil {
			return err
		}
		w.retire(original.Name)
		w.admitCopy(redacted)
		return nil
	})
	if err != nil {
		return err
	}
	clear(w.unseen)
	return w.readNotes(ctx, w.archive, w.noted())
}

// extractNew drops each batch that has lost a file or a segment, and extracts
// the segments that no batch covers.
func (w *Writer) extractNew(ctx context.Context) error {
	batches := w.manifest.Batches
	isStale := make([]bool, len(batches))
	err := parallel.Each(ctx, len(batches), func(_ context.Context, i int) error {
		isGone := func(file archive.Segment) bool { return w.sound[file.Name].Name == "" }
		isSpoilt := func(f archive.TableFile) bool { return !w.areTablesChecked && !w.archive.IsIntact(f) }
		isStale[i] = slices.ContainsFunc(batches[i].Segments, isGone) || slices.ContainsFunc(batches[i].Files, isSpoilt)
		return nil
	})
	if err != nil {
		return err
	}
	w.manifest.Batches, w.areTablesChecked = nil, true
	var stale []batch
	for i, b := range batches {
		if isStale[i] {
			stale = append(stale, b)
		} else {
			w.manifest.Batches = append(w.manifest.Batches, b)
		}
	}
	if !w.holdsWhole(segmentsOf(stale)) {
		clear(w.manifest.Seen) // what is lost may have to be archived again
	}

	return extractInBatches(ctx, w.archive, w.manifest.without(w.sound), w.addBatch)
}
