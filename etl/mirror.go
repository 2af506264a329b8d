package etl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cclake/cclake/etl/archive"
)

// mirror returns nil if there is none. A mirror that is used as the archive has itself on record.
func (inv *inventory) mirror() *archive.Archive {
	dir := inv.state.Decisions.Mirror
	if dir == "" || inv.archive.IsAt(dir) {
		return nil
	}
	mirror := archive.At(dir)
	mirror.FS = inv.archive.FS
	return mirror
}

// Mirror is how the second copy stands.
type Mirror struct {
	Dir string
	// SyncedAt is when it last had all of raw/, or else when it was decided on.
	SyncedAt  time.Time
	IsPresent bool
}

// Mirror returns nil if there is none.
func (inv *inventory) Mirror() *Mirror {
	mirror := inv.mirror()
	if mirror == nil {
		return nil
	}
	m := &Mirror{Dir: mirror.Dir, SyncedAt: inv.state.MirroredAt, IsPresent: mirror.Exists()}
	if m.SyncedAt.IsZero() {
		m.SyncedAt = slices.MaxFunc(append(slices.Clone(inv.state.Decisions.Replaces), inv.state.Decisions.DecidedAt), time.Time.Compare)
	}
	return m
}

// syncMirror gives the mirror what it lacks. It never creates one, since the
// folder may be an empty mount point.
func (w *Writer) syncMirror(ctx context.Context) error {
	mirror := w.mirror()
	if mirror == nil || !mirror.Exists() {
		return nil
	}
	// Two archives that mirror each other would otherwise wait for ever.
	waiting, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	unlock, err := mirror.Lock(waiting, nil)
	if err != nil {
		return err
	}
	defer unlock()
	files, strays, err := mirror.Segments()
	if err != nil {
		return err
	}
	lacking := w.lackingIn(mirror, files, w.list())
	// Tombstones go last, so a mirror that has them all has been redacted by them.
	tombstones := slices.DeleteFunc(slices.Clone(lacking), func(s segment) bool { return s.Kind != archive.Tombstone })
	isWhole, unerasable, err := w.redactMirror(ctx, mirror, files, len(tombstones) > 0)
	if err != nil {
		return err
	}
	for _, s := range slices.Concat(slices.DeleteFunc(lacking, func(s segment) bool { return s.Kind == archive.Tombstone }), tombstones) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if isWhole[s.ID] {
			continue
		}
		if _, err := mirror.CopySegment(w.archive, s.Name); err != nil {
			return err
		}
	}
	w.state.MirroredAt = time.Now()
	if len(tombstones) > 0 {
		unerasable = append(unerasable, Unerasable(mirror, strays)...)
	}
	return errors.Join(unerasable...)
}

// lackingIn returns the segments that another folder has no sound file of. There,
// too, it hashes those that this run has hashed here.
func (w *Writer) lackingIn(other *archive.Archive, files []archive.Segment, segments []segment) []segment {
	sizes := map[string]int64{}
	for _, file := range files {
		sizes[file.Name] = file.Size
	}
	return slices.DeleteFunc(segments, func(s segment) bool {
		return sizes[s.Name] == s.Size && (!w.checked[s.Name] || other.HasHash(s.Name))
	})
}

// redactMirror applies the tombstones to the mirror's segments that raw/ does
// not have. It returns the IDs of those that are then whole there.
func (w *Writer) redactMirror(ctx context.Context, mirror *archive.Archive, files []archive.Segment, hasNewTombstones bool) (isWhole map[string]bool, unerasable []error, err error) {
	isWhole = map[string]bool{}
	if hasNewTombstones {
		if err := errors.Join(mirror.RemoveDerived(), mirror.Damaged().RemoveSegments()); err != nil {
			return nil, nil, err
		}
	}
	held := w.held()
	for _, file := range files {
		if held[file.Name] || w.tombstones.IsEmpty() {
			continue
		}
		header, _ := mirror.ReadHeader(file.Name)
		if _, isOurs := held[header.ID]; !isOurs && !hasNewTombstones {
			continue
		}
		_, problem := mirror.CheckSegment(file.Name)
		switch {
		case problem == nil:
			err = w.redactIn(ctx, mirror, file.Name)
			isWhole[header.ID] = isWhole[header.ID] || header.StandsFor == ""
		case held[header.ID] || slices.Contains(w.retired, file.Name):
			err = mirror.RemoveSegment(file.Name)
		default:
			unerasable = append(unerasable, Unerasable(mirror, []string{file.Name})...)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return isWhole, unerasable, nil
}

func (w *Writer) redactIn(ctx context.Context, a *archive.Archive, name string) error {
	matches, err := w.tombstones.Matches(ctx, a, name)
	if err != nil || !matches {
		return err
	}
	if _, err := w.tombstones.Rewrite(ctx, a, a, name); err != nil {
		return err
	}
	return a.RemoveSegment(name)
}

// Unerasable names files in raw/ that cannot be read, and so not redacted.
func Unerasable(a *archive.Archive, names []string) (problems []error) {
	for _, name := range names {
		problems = append(problems, fmt.Errorf("%s is no sound segment, and may still hold the text: delete it", a.SegmentPath(name)))
	}
	return problems
}

// keepSpares copies the notes to spare/. If an older raw/ is ever put back, they
// return from there, and what was forgotten since is erased again.
func (w *Writer) keepSpares() error {
	spare := w.archive.Spare()
	files, _, err := spare.Segments()
	if err != nil {
		return err
	}
	for _, s := range w.lackingIn(spare, files, where(w.sound, segment.isNote)) {
		if _, err := spare.CopySegment(w.archive, s.Name); err != nil {
			return err
		}
	}
	return nil
}
