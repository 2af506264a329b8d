package etl

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"sync"

	"github.com/cclake/cclake/etl/archive"
)

const lossesName = "losses.json"

// Repaired is a damaged segment that is now in damaged/.
type Repaired struct {
	Segment          string
	Pieces, Salvaged int
}

// SetDamageAside moves each damaged segment out of raw/, after committing its
// sound pieces anew, and drops all that is derived. The caller holds the lock.
func SetDamageAside(ctx context.Context, a *archive.Archive) ([]Repaired, error) {
	segments, _, err := a.Segments()
	if err != nil {
		return nil, err
	}
	_, problems, err := sound(ctx, a, segments)
	if err != nil {
		return nil, err
	}
	m := loadManifest(a)
	var repaired []Repaired
	for _, problem := range problems {
		damaged, ok := errors.AsType[*archive.DamagedError](problem)
		if !ok {
			continue // a newer format, or no permission, is no damage
		}
		entries := m.entriesOf(a, damaged.Segment)
		salvaged, name, err := salvage(ctx, a, damaged.Segment, entries)
		// If all was salvaged, the copy may be the very file that was committed.
		if err == nil && name != damaged.Segment {
			err = a.SetAside(damaged.Segment)
		}
		if err != nil {
			return nil, err
		}
		repaired = append(repaired, Repaired{damaged.Segment, len(entries), salvaged})
	}
	return repaired, a.FS.RemoveAll(a.Path(archive.TablesDir))
}

// salvage commits, as a new segment, the pieces that still pass their own hash.
func salvage(ctx context.Context, a *archive.Archive, segment string, entries []archive.Entry) (salvaged int, name string, err error) {
	writer, err := a.NewSegment()
	if err != nil {
		return 0, "", err
	}
	defer writer.Abandon()
	for len(entries) > 0 {
		end := slices.IndexFunc(entries, func(e archive.Entry) bool { return e.RowGroup != entries[0].RowGroup })
		if end < 0 {
			end = len(entries)
		}
		rows, err := soundRows(ctx, a, entries[:end])
		if err == nil && len(rows) > 0 {
			err = writer.WriteGroup(archive.GroupOf(rows))
		}
		if err != nil {
			return 0, "", err
		}
		salvaged, entries = salvaged+len(rows), entries[end:]
	}
	if salvaged == 0 {
		return 0, "", nil
	}
	committed, err := writer.Commit(archive.CommittedAt(segment))
	return salvaged, committed.Name, err
}

func soundRows(ctx context.Context, a *archive.Archive, entries []archive.Entry) (rows []archive.Row, err error) {
	var adding sync.Mutex
	err = a.Fetch(ctx, entries, func(i int, data []byte, damage error) error {
		adding.Lock()
		defer adding.Unlock()
		if damage == nil {
			rows = append(rows, archive.Row{Piece: entries[i].Piece, Data: slices.Clone(data)})
		}
		return nil
	})
	return rows, err
}

// AcceptLosses notes the versions that are still incomplete, so that Verify
// mentions them and no longer fails for them.
func (w *Writer) AcceptLosses(ctx context.Context) error {
	entries, err := w.Entries(ctx)
	if err != nil {
		return err
	}
	var losses []archive.Hash
	index := archive.NewIndex(entries)
	for _, tip := range index.Tips() {
		if !index.IsComplete(tip) {
			losses = append(losses, tip.HashThrough)
		}
	}
	if len(losses) == 0 {
		return nil
	}
	content, err := json.Marshal(losses)
	if err != nil {
		return err
	}
	return w.archive.Replace(w.archive.Path(archive.DamagedDir, lossesName), content)
}

// knownLosses returns none if the list is unreadable; a repair writes it again.
func knownLosses(a *archive.Archive) (losses []archive.Hash) {
	if content, err := os.ReadFile(a.Path(archive.DamagedDir, lossesName)); err == nil {
		_ = json.Unmarshal(content, &losses)
	}
	return losses
}
