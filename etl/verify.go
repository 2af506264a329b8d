package etl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
)

// Findings are what Verify has to say of raw/ and tables/.
type Findings struct {
	Segments, Files int
	Bytes           int64
	// Damage is what is wrong with the segments, and Incomplete are the paths of
	// versions that lack a piece.
	Damage     []Damage
	Incomplete []string
	// KnownLosses are what a repair has already found beyond help.
	KnownLosses []string
	// IsBare says that nothing has been derived from raw/, as in a mirror.
	IsBare bool
	// Derived says what of tables/ does not match raw/.
	Derived []string
	Strays  []string
	// Tables is what the catalog should hold. It counts only if all is sound.
	Tables Tables
}

// IsSound reports whether nothing is wrong.
func (f Findings) IsSound() bool { return len(f.Damage)+len(f.Incomplete)+len(f.Derived) == 0 }

// Verify reads the whole archive and changes nothing.
func Verify(ctx context.Context, a *archive.Archive) (Findings, error) {
	inv, err := takeInventory(ctx, a, pickAll)
	if err != nil {
		return Findings{}, err
	}
	f := Findings{Segments: len(inv.sound) + len(inv.unsound), Strays: inv.Strays, Tables: inv.manifest.tables(a)}
	for _, s := range inv.sound {
		f.Bytes += s.Size
	}
	if inv.IsForgetUnfinished() {
		f.Derived = append(f.Derived, "a forget has not finished, and its text may still be in raw/")
	}
	f.IsBare = inv.isNew && !exists(a.Path(archive.TablesDir)) && !exists(a.Path(archive.CatalogName))
	var entries []archive.Entry
	if !f.IsBare {
		if entries, err = f.checkTables(ctx, inv); err != nil {
			return f, err
		}
	}
	if entries, err = inv.withOtherEntries(ctx, entries); err != nil {
		return f, err
	}
	f.checkSegments(inv)
	f.checkChains(inv, archive.NewIndex(entries))
	f.KnownLosses = slices.Compact(slices.Sorted(slices.Values(f.KnownLosses)))
	return f, nil
}

// withOtherEntries adds the entries of the sound segments that have none yet.
func (inv *inventory) withOtherEntries(ctx context.Context, entries []archive.Entry) ([]archive.Entry, error) {
	isRead := map[string]bool{}
	for _, entry := range entries {
		isRead[entry.Segment] = true
	}
	others := where(inv.sound, func(s segment) bool { return !isRead[s.Name] })
	parts := make([][]archive.Entry, len(others))
	err := parallel.Each(ctx, len(others), func(_ context.Context, i int) (err error) {
		parts[i], err = inv.archive.Entries(others[i].Name)
		return err
	})
	return append(entries, slices.Concat(parts...)...), err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (f *Findings) checkSegments(inv *inventory) {
	for _, damage := range inv.damage() {
		switch {
		case !damage.IsAccepted:
			f.Damage = append(f.Damage, damage)
		case len(damage.Paths) > 0:
			f.KnownLosses = append(f.KnownLosses, damage.Paths...)
		default:
			f.KnownLosses = append(f.KnownLosses, "whatever segment "+strings.Join(damage.keys, " and ")+" held")
		}
	}
}

func (f *Findings) checkChains(inv *inventory, index *archive.Index) {
	paths := map[string]bool{}
	for _, head := range index.Heads() {
		paths[head.Path] = true
	}
	f.Files = len(paths)
	for _, tip := range index.Incomplete() {
		if inv.isAccepted(string(tip.HashThrough)) {
			f.KnownLosses = append(f.KnownLosses, tip.Path)
		} else {
			f.Incomplete = append(f.Incomplete, tip.Path)
		}
	}
}

// checkTables extracts each batch again, and compares. It returns the entries that it has read from raw/.
func (f *Findings) checkTables(ctx context.Context, inv *inventory) ([]archive.Entry, error) {
	a, m := inv.archive, inv.manifest
	if unknown := m.without(inv.sound); len(unknown) > 0 {
		f.Derived = append(f.Derived, fmt.Sprintf("tables/ lacks %d of the segments, such as raw/%s", len(unknown), unknown[0].Name))
	}
	problems, entries := make([][]string, len(m.Batches)), make([][]archive.Entry, len(m.Batches))
	err := parallel.Each(ctx, len(m.Batches), func(ctx context.Context, i int) error {
		b := m.Batches[i]
		if slices.ContainsFunc(b.Segments, func(s archive.Segment) bool { return inv.sound[s.Name].Name == "" }) {
			return nil // reported as damage
		}
		x := newExtraction()
		if err := x.read(ctx, a, b.Segments); err != nil {
			return err
		}
		entries[i] = x.pieces
		for j, fresh := range x.finish().tables {
			if !tables[j].holds(a, b.Files[j], fresh) {
				problems[i] = append(problems[i], fmt.Sprintf("tables/%s/%s.parquet is missing, damaged or not what raw/ gives", b.Files[j].Table, b.Files[j].Hash))
			}
		}
		return nil
	})
	f.Derived = append(f.Derived, slices.Concat(problems...)...)
	return slices.Concat(entries...), err
}

// holds compares the rows where the files differ, since another release of Arrow
// may have written this one.
func (t table) holds(a *archive.Archive, file archive.TableFile, want tableEncoder) bool {
	wanted, wantErr := want.finish()
	if wantErr == nil && archive.HashOf(wanted) == file.Hash {
		return a.IsIntact(file)
	}
	var stored contents
	readErr := t.read(a, file, &stored)
	again := t.newEncoder()
	again.add(&stored)
	got, gotErr := again.finish()
	return errors.Join(readErr, gotErr, wantErr) == nil && bytes.Equal(got, wanted)
}
