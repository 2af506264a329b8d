package etl

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// Reader reads the text in an archive. It takes no lock and needs no table, so
// it works beside a snapshot or a forget, on a read-only disk, and on a bare copy of raw/.
type Reader struct {
	*inventory
	Archive *archive.Archive
	Index   *archive.Index
	// Skipped names each segment that is missing, unreadable or of a newer format.
	Skipped []error

	// mustRedact is set if some segment may still hold what is forgotten.
	mustRedact bool
}

// OpenReader reads the index of an archive.
func OpenReader(ctx context.Context, a *archive.Archive) (*Reader, error) {
	return OpenPart(ctx, a, nil)
}

// OpenPart reads the index of a part. It starts again if a writer removes a file meanwhile.
func OpenPart(ctx context.Context, a *archive.Archive, part Part) (*Reader, error) {
	const attempts = 5
	for attempt := 1; ; attempt++ {
		r, err := openPart(ctx, a, part)
		hasVanished := errors.Is(err, fs.ErrNotExist) || err == nil && errors.Is(errors.Join(r.Skipped...), fs.ErrNotExist)
		if !hasVanished || attempt == attempts {
			return r, err
		}
	}
}

func openPart(ctx context.Context, a *archive.Archive, part Part) (*Reader, error) {
	c, err := takeInventory(ctx, a, pickNone)
	if err != nil {
		return nil, err
	}
	r := &Reader{inventory: c, Archive: a, Skipped: c.Problems()}
	if err := r.readSpares(ctx); err != nil {
		return nil, err
	}
	r.mustRedact = len(c.unseen) > 0 || c.tombstones.Digest() != c.state.Enforced
	var entries []archive.Entry
	if part != nil {
		entries, err = r.readPart(ctx, part)
	} else {
		var parts [][]archive.Entry
		parts, entries, err = readIndex[archive.Entry](ctx, r)
		entries = slices.Concat(append(parts, entries)...)
	}
	// A damaged file counts, since each piece has a hash of its own.
	r.Index = archive.NewIndex(slices.DeleteFunc(entries, func(e archive.Entry) bool {
		return r.sound[e.Segment].Name == "" && r.unsound[e.Segment] == nil
	}))
	return r, err
}

// readSpares takes in the tombstones that raw/ has lost.
func (r *Reader) readSpares(ctx context.Context) error {
	spare := r.Archive.Spare()
	return r.readNotes(ctx, spare, slices.DeleteFunc(r.lost(), func(s segment) bool { return !s.isNote() || !spare.HasHash(s.Name) }))
}

// readIndex returns the columns T of each batch's index, and drops the batches that
// cannot be read. The entries of all other segments it extracts from raw/.
func readIndex[T any](ctx context.Context, r *Reader) (indexed [][]T, extracted []archive.Entry, err error) {
	batches := r.manifest.Batches
	parts, problems := make([][]T, len(batches)), make([]error, len(batches))
	err = parallel.Each(ctx, len(batches), func(_ context.Context, i int) error {
		parts[i], problems[i] = archive.ReadTable[T](r.Archive, batches[i].Files[0])
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	r.manifest.Batches = nil
	for i, b := range batches {
		if problems[i] == nil {
			r.manifest.Batches, indexed = append(r.manifest.Batches, b), append(indexed, parts[i])
		}
	}
	var adding sync.Mutex
	err = extractInBatches(ctx, r.Archive, r.manifest.without(r.sound), func(_ []archive.Segment, x *extraction) error {
		adding.Lock()
		defer adding.Unlock()
		extracted = append(extracted, x.pieces...)
		return nil
	})
	return indexed, extracted, err
}

// Fetch is archive.Fetch with the tombstones applied. It follows a piece into
// the redacted copy of a segment that a forget has removed meanwhile.
func (r *Reader) Fetch(ctx context.Context, entries []*archive.Entry, visit func(index int, data []byte, damage error) error) error {
	values, isMoved := make([]archive.Entry, len(entries)), make([]bool, len(entries))
	for i, entry := range entries {
		values[i] = *entry
	}
	err := r.Archive.Fetch(ctx, values, func(i int, data []byte, damage error) error {
		if errors.Is(damage, fs.ErrNotExist) {
			isMoved[i] = true
			return nil
		}
		if damage == nil && r.mustRedact {
			r.tombstones.Apply(&archive.Row{Piece: values[i].Piece, Data: data})
		}
		return visit(i, data, damage)
	})
	if err != nil || !slices.Contains(isMoved, true) {
		return err
	}
	return r.fetchMoved(ctx, values, isMoved, visit)
}

func (r *Reader) fetchMoved(ctx context.Context, entries []archive.Entry, isMoved []bool, visit func(index int, data []byte, damage error) error) error {
	now, err := OpenReader(ctx, r.Archive)
	if err != nil {
		return err
	}
	// A piece identifies itself as it would the segment that began with it.
	current := map[string]*archive.Entry{}
	for _, entry := range slices.Concat(now.Index.Entries(), now.Index.GitHistory()) {
		current[archive.SegmentID(entry.Piece)] = entry
	}
	var indexes []int
	var moved []*archive.Entry
	for i, entry := range entries {
		if !isMoved[i] {
			continue
		}
		if found := current[archive.SegmentID(entry.Piece)]; found != nil && found.Segment != entry.Segment {
			indexes, moved = append(indexes, i), append(moved, found)
		} else if err := visit(i, nil, fmt.Errorf("raw/%s is missing", entry.Segment)); err != nil {
			return err
		}
	}
	return now.Fetch(ctx, moved, func(i int, data []byte, damage error) error { return visit(indexes[i], data, damage) })
}
