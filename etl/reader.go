package etl

import (
	"context"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/redact"
)

// Reader reads the text in an archive. It takes no lock and needs no table, so
// it works beside a snapshot, on a read-only disk, and on a bare copy of raw/.
type Reader struct {
	Archive *archive.Archive
	Index   *archive.Index
	// Skipped names each segment that is missing, unreadable or of a newer format.
	Skipped []error

	manifest *manifest
	// tombstones is empty unless some segment may still hold what is forgotten.
	tombstones *redact.Set
}

// OpenReader reads the index of an archive.
func OpenReader(ctx context.Context, a *archive.Archive) (*Reader, error) {
	segments, _, err := a.Segments()
	if err != nil {
		return nil, err
	}
	r := &Reader{Archive: a, manifest: loadManifest(a), tombstones: redact.NewSet()}
	indexed, err := r.indexed(ctx, segments)
	if err != nil {
		return nil, err
	}
	unknown, skipped, err := sound(ctx, a, r.manifest.without(segments))
	if err != nil {
		return nil, err
	}
	r.Skipped = append(r.Skipped, skipped...)
	parts := make([][]archive.Entry, len(unknown))
	err = parallel.Each(ctx, len(unknown), func(ctx context.Context, i int) error {
		x, err := extract(ctx, a, unknown[i])
		if err == nil {
			parts[i] = x.pieces
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	entries := slices.Concat(append(parts, indexed)...)
	r.Index = archive.NewIndex(entries)
	if len(unknown) > 0 {
		err = r.tombstones.Load(ctx, a, entries)
	}
	return r, err
}

// indexed returns the entries that the tables have of the given segments.
func (r *Reader) indexed(ctx context.Context, segments []archive.Segment) ([]archive.Entry, error) {
	batches := r.manifest.Batches
	parts, problems := make([][]archive.Entry, len(batches)), make([]error, len(batches))
	err := parallel.Each(ctx, len(batches), func(_ context.Context, i int) error {
		parts[i], problems[i] = batches[i].pieces(r.Archive)
		return nil
	})
	r.manifest.Batches = nil
	for i, b := range batches {
		if problems[i] == nil {
			r.manifest.Batches = append(r.manifest.Batches, b)
		}
	}
	entries := slices.Concat(parts...)
	r.manifest.noteLost(r.Archive, segments)
	r.Skipped = r.manifest.lostErrors()
	gone, _ := r.manifest.missing(segments)
	if len(gone) > 0 {
		entries = slices.DeleteFunc(entries, func(e archive.Entry) bool { return slices.Contains(gone, e.Segment) })
	}
	return entries, err
}

// Fetch is archive.Fetch with the tombstones applied.
func (r *Reader) Fetch(ctx context.Context, entries []*archive.Entry, visit func(index int, data []byte, damage error) error) error {
	values := make([]archive.Entry, len(entries))
	for i, entry := range entries {
		values[i] = *entry
	}
	return r.Archive.Fetch(ctx, values, func(i int, data []byte, damage error) error {
		if damage == nil {
			r.tombstones.Apply(&archive.Row{Piece: values[i].Piece, Data: data})
		}
		return visit(i, data, damage)
	})
}
