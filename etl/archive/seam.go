package archive

import (
	"context"
	"slices"
)

// Seam is where one piece of a file ends and the next begins.
type Seam struct {
	Before, After *Entry
	// Tail and Head are the bytes on either side.
	Tail, Head []byte
}

// Fetcher reads pieces as Archive.Fetch does.
type Fetcher func(ctx context.Context, entries []*Entry, visit func(index int, data []byte, damage error) error) error

// Seams returns the seam at the start of each of some pieces, with up to reach
// bytes on either side. A search of single pieces misses a text that lies across one.
func (x *Index) Seams(ctx context.Context, fetch Fetcher, pieces []*Entry, reach int) ([]Seam, error) {
	var seams []Seam
	var sides []*Entry
	for _, after := range pieces {
		for _, before := range x.endings()[after.start()] {
			seams, sides = append(seams, Seam{Before: before, After: after}), append(sides, before, after)
		}
	}
	err := fetch(ctx, sides, func(i int, data []byte, _ error) error {
		if i%2 == 0 {
			seams[i/2].Tail = slices.Clone(data[max(0, len(data)-reach):])
		} else {
			seams[i/2].Head = slices.Clone(data[:min(len(data), reach)])
		}
		return nil
	})
	return seams, err
}
