package archive

import (
	"context"
	"errors"

	"github.com/apache/arrow-go/v18/parquet"

	"github.com/cclake/cclake/etl/parallel"
)

// Fetch reads the bytes of entries on several cores, each row group once, and
// calls visit for each in no fixed order. A piece that cannot be read soundly
// comes with the reason and no bytes; it stops nothing unless visit says so.
// The bytes are valid until visit returns.
func (a *Archive) Fetch(ctx context.Context, entries []Entry, visit func(index int, data []byte, damage error) error) error {
	type place struct {
		segment string
		GroupPlace
	}
	var order []place
	wanted := map[place][]int{}
	for i, entry := range entries {
		at := place{entry.Segment, entry.GroupPlace}
		if wanted[at] == nil {
			order = append(order, at)
		}
		wanted[at] = append(wanted[at], i)
	}

	return parallel.Each(ctx, len(order), func(_ context.Context, next int) error {
		at := order[next]
		page := readBuffers.Allocate(int(at.PlainLength))
		defer readBuffers.Free(page)
		rows, groupDamage := a.readPage(at.segment, at.GroupPlace, page)
		if groupDamage != nil { // Parquet's own way finds the bytes, or says what is wrong
			var reader *segmentReader
			if reader, groupDamage = a.openSegment(at.segment); groupDamage == nil {
				defer reader.Close()
				rows, groupDamage = reader.data(int(at.RowGroup))
			}
		}
		for _, i := range wanted[at] {
			data, damage := []byte(nil), groupDamage
			if damage == nil {
				data, damage = dataOf(entries[i], rows)
			}
			if err := visit(i, data, damage); err != nil {
				return err
			}
		}
		return nil
	})
}

// dataOf checks a row against the hash in the index, since the segment's own
// copy of that hash may be damaged too.
func dataOf(entry Entry, rows []parquet.ByteArray) ([]byte, error) {
	if entry.Row < int64(len(rows)) {
		if row := (Row{entry.Piece, rows[entry.Row]}); row.IsSound() {
			return row.Data, nil
		}
	}
	return nil, &DamagedError{entry.Segment, errors.New("a piece fails its hash")}
}
