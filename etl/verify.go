package etl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/redact"
)

// Findings are what Verify has to say of raw/ and tables/.
type Findings struct {
	Segments, Files int
	Bytes           int64
	Damage          []Damage
	// Incomplete are the paths of versions that lack a piece; KnownLosses are
	// those that a repair has already found beyond help.
	Incomplete, KnownLosses []string
	// Derived says what of tables/ does not match raw/.
	Derived []string
	Strays  []string
	// Tables is what the catalog should hold. It counts only if all is sound.
	Tables Tables
}

// Damage is a segment that is missing or cannot be read.
type Damage struct {
	Cause error
	// Paths are the files that have a piece in it, as far as that can be told.
	Paths        []string
	HasTombstone bool
}

// IsSound reports whether nothing is wrong.
func (f Findings) IsSound() bool { return len(f.Damage)+len(f.Incomplete)+len(f.Derived) == 0 }

// Verify reads the whole archive and changes nothing.
func Verify(ctx context.Context, a *archive.Archive) (Findings, error) {
	segments, strays, err := a.Segments()
	if err != nil {
		return Findings{}, err
	}
	m := loadManifest(a)
	f := Findings{Segments: len(segments), Strays: strays, Tables: m.tables(a)}
	good, problems, err := sound(ctx, a, segments)
	if err != nil {
		return f, err
	}
	isGood := map[string]bool{}
	var entries []archive.Entry
	for _, segment := range good {
		isGood[segment.Name] = true
		f.Bytes += segment.Size
		more, err := a.Entries(segment.Name)
		if err != nil {
			return f, err
		}
		entries = append(entries, more...)
	}
	for _, segment := range segments {
		if !isGood[segment.Name] {
			f.Damage, problems = append(f.Damage, m.damageOf(a, segment.Name, problems[0])), problems[1:]
		}
	}
	m.noteLost(a, segments)
	for _, lost := range m.Lost {
		f.Damage = append(f.Damage, Damage{Cause: missingSegment(lost.Name), Paths: lost.Paths})
	}
	f.checkChains(archive.NewIndex(entries), knownLosses(a))
	return f, errors.Join(f.checkTombstones(ctx, a, m, entries), f.checkTables(ctx, a, m, good, isGood))
}

func (f *Findings) checkChains(index *archive.Index, known []archive.Hash) {
	paths := map[string]bool{}
	for _, head := range index.Heads() {
		paths[head.Path] = true
	}
	f.Files = len(paths)
	for _, tip := range index.Tips() {
		switch {
		case index.IsComplete(tip):
		case slices.Contains(known, tip.HashThrough):
			f.KnownLosses = append(f.KnownLosses, tip.Path)
		default:
			f.Incomplete = append(f.Incomplete, tip.Path)
		}
	}
}

func (f *Findings) checkTombstones(ctx context.Context, a *archive.Archive, m *manifest, entries []archive.Entry) error {
	tombstones := redact.NewSet()
	if err := tombstones.Load(ctx, a, entries); err != nil {
		return err
	}
	if !tombstones.IsEmpty() && tombstones.Digest() != m.Enforced {
		f.Derived = append(f.Derived, "a forget has not finished, and its text may still be in raw/")
	}
	return nil
}

// checkTables extracts each batch again, and compares.
func (f *Findings) checkTables(ctx context.Context, a *archive.Archive, m *manifest, good []archive.Segment, isGood map[string]bool) error {
	if unknown := m.without(good); len(unknown) > 0 {
		f.Derived = append(f.Derived, fmt.Sprintf("tables/ lacks %d of the segments, such as raw/%s", len(unknown), unknown[0].Name))
	}
	problems := make([][]string, len(m.Batches))
	err := parallel.Each(ctx, len(m.Batches), func(ctx context.Context, i int) error {
		b := m.Batches[i]
		if slices.ContainsFunc(b.Segments, func(s archive.Segment) bool { return !isGood[s.Name] }) {
			return nil // reported as damage
		}
		x, err := extract(ctx, a, b.Segments...)
		if err != nil {
			return err
		}
		for j, fresh := range x.finish().tables {
			if !tables[j].holds(a, b.Files[j], fresh) {
				problems[i] = append(problems[i], fmt.Sprintf("tables/%s/%s.parquet is missing, damaged or not what raw/ gives", b.Files[j].Table, b.Files[j].Hash))
			}
		}
		return nil
	})
	f.Derived = append(f.Derived, slices.Concat(problems...)...)
	return err
}

// holds compares rows and not files, since another release of Arrow may have
// written the file.
func (t table) holds(a *archive.Archive, file archive.TableFile, want tableEncoder) bool {
	var stored contents
	readErr := t.read(a, file, &stored)
	again := t.newEncoder()
	again.add(&stored)
	got, gotErr := again.finish()
	wanted, wantErr := want.finish()
	return errors.Join(readErr, gotErr, wantErr) == nil && bytes.Equal(got, wanted)
}
