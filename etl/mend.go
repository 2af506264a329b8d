package etl

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/cclake/cclake/etl/archive"
)

// Mended is a damaged or missing segment that a run has dealt with.
type Mended struct {
	Segment string
	// From is the folder of the copy that replaced it, or "" if it was rebuilt
	// from its own sound pieces and the sources.
	From string
	// Lost is how many of its Pieces were found nowhere.
	Pieces, Lost int
	IsWhole      bool
}

// mend makes up for the segments that are damaged or missing: with a copy from
// spare/ or the mirror, and else piece by piece.
func (w *Writer) mend(ctx context.Context) error {
	// What cannot be read in either is replaced when it is next written to.
	if _, _, err := w.takeFrom(ctx, w.archive.Spare(), isAny); err != nil {
		return err
	}
	if mirror := w.mirror(); mirror != nil && mirror.Exists() {
		if _, _, err := w.takeFrom(ctx, mirror, w.isOfThisArchive()); err != nil {
			return err
		}
	}
	if err := w.dropReplaced(); err != nil {
		return err
	}
	for _, s := range w.standIns() {
		if err := w.complete(ctx, s); err != nil {
			return err
		}
	}
	return w.rebuildAll(ctx, false)
}

// isOfThisArchive tells its own segments from those of another archive with the same mirror.
func (w *Writer) isOfThisArchive() func(segment) bool {
	isOwn := map[string]bool{w.state.Writer: true}
	for _, s := range slices.Concat(w.list(), w.lost()) {
		isOwn[s.ID], isOwn[s.Writer] = true, s.Writer != ""
	}
	return func(s segment) bool {
		return isOwn[s.ID] || isOwn[s.Name] || isOwn[s.Writer] || w.unsound[s.Name] != nil
	}
}

// rebuildAll rebuilds the segments that are still damaged or missing. Unless it
// is forced, it gives up no file whose contents it does not know for certain:
// that may be one which a sync tool has yet to finish.
func (w *Writer) rebuildAll(ctx context.Context, isForced bool) error {
	casualties, held := map[string]segment{}, w.held()
	for _, s := range w.lost() {
		casualties[s.Name] = s
	}
	for name := range w.unsound {
		casualties[name] = w.describe(name)
	}
	for _, s := range where(casualties, isAny) {
		problem := w.unsound[s.Name]
		_, hasStandIn := held[s.ID]
		isDamaged := errors.As(problem, new(*archive.DamagedError))
		switch {
		case errors.As(problem, new(*archive.NewerFormatError)), errors.Is(problem, fs.ErrPermission):
		case hasStandIn && isForced && isDamaged:
			w.expected[s.Name] = s
		case hasStandIn:
		default:
			entries, isCertain := w.contentsOf(s.Name)
			mayLose := problem == nil || isDamaged && (isCertain || isForced)
			if err := w.rebuild(ctx, s, entries, isCertain, mayLose); err != nil {
				return err
			}
		}
	}
	return w.dropReplaced()
}

// describe returns what is known of an unsound segment.
func (w *Writer) describe(name string) segment {
	s := w.expected[name]
	if s.Writer == "" {
		if header, err := w.archive.ReadHeader(name); err == nil && (s.ID == "" || s.ID == header.ID) {
			s.Header = header
		}
	}
	s.Name = name
	if s.ID == "" {
		s.ID = name
	}
	return s
}

// standIns returns those whose losses are not accepted yet.
func (w *Writer) standIns() []segment {
	return slices.DeleteFunc(w.noted(), func(s segment) bool {
		return !slices.ContainsFunc(w.losses[s.Name], func(l loss) bool { return !w.isAccepted(l.Segment) })
	})
}

// dropReplaced clears away the stand-ins and damaged files of segments that are
// whole again, and sets aside each damaged file that has a stand-in.
func (w *Writer) dropReplaced() error {
	held := w.held()
	for _, s := range w.noted() {
		if s.isStandIn() && held[s.ID] {
			w.retire(s.Name)
			for _, l := range w.losses[s.Name] {
				if err := w.removeSetAside(l.Segment); err != nil {
					return err
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.unsound)) {
		isWhole, isHeld := held[w.describe(name).ID]
		_, isExpected := w.expected[name]
		switch {
		case !errors.As(w.unsound[name], new(*archive.DamagedError)):
		case isWhole:
			w.retire(name)
		case isHeld && isExpected:
			if err := w.archive.SetAside(name); err != nil {
				return err
			}
			delete(w.unsound, name)
		}
	}
	return nil
}

func (w *Writer) removeSetAside(name string) error {
	setAside, _, err := w.archive.Damaged().Segments()
	if !slices.ContainsFunc(setAside, func(s archive.Segment) bool { return s.Name == name }) {
		return err
	}
	return w.archive.Damaged().RemoveSegment(name)
}

// Repair gives up what cannot be mended, and has all tables made afresh.
func (w *Writer) Repair(ctx context.Context) error {
	if err := w.rebuildAll(ctx, true); err != nil {
		return err
	}
	w.manifest.discard()
	return w.sync(ctx)
}

// AcceptLosses records that what is still lost should no longer fail a check.
func (w *Writer) AcceptLosses(ctx context.Context) error {
	entries, err := w.Entries(ctx)
	if err != nil {
		return err
	}
	d := w.Decisions()
	for _, damage := range w.damage() {
		d.Accepted = union(d.Accepted, damage.keys...)
	}
	for _, tip := range archive.NewIndex(entries).Incomplete() {
		d.Accepted = union(d.Accepted, string(tip.HashThrough))
	}
	return w.Decide(ctx, d)
}
