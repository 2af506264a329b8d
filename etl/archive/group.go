package archive

import (
	"encoding/binary"
)

const lengthBytes = 4

// Group gathers the rows of a row group. Their bytes lie in one buffer as
// Parquet stores them, each after its length, so that what is read into Space
// is compressed without ever being copied.
type Group struct {
	Rows []Row
	page []byte
	home []byte // the usual buffer, to return to after a long line has grown the page
}

// NewGroup returns a group with room for size bytes in up to rows rows.
func NewGroup(size int64, rows int) *Group {
	home := make([]byte, 0, int(size)+rows*lengthBytes)
	return &Group{page: home, home: home}
}

// GroupOf returns a group with copies of the rows.
func GroupOf(rows []Row) *Group {
	var size int64
	for _, row := range rows {
		size += row.Length
	}
	group := NewGroup(size, len(rows))
	for _, row := range rows {
		group.Add(row)
	}
	return group
}

// Space returns the free room, in which the next row's Data is best put.
func (g *Group) Space() []byte { return g.page[len(g.page)+lengthBytes : cap(g.page)] }

// Size returns the bytes that the rows take.
func (g *Group) Size() int64 { return int64(len(g.page) - len(g.Rows)*lengthBytes) }

// Add adds a row, which has its DataHash.
func (g *Group) Add(row Row) {
	g.page = binary.LittleEndian.AppendUint32(g.page, uint32(len(row.Data)))
	start := len(g.page)
	g.page = append(g.page, row.Data...) // no copy is made if the data is in Space already
	row.Data = g.page[start:]
	g.Rows = append(g.Rows, row)
}

// Reset empties the group.
func (g *Group) Reset() {
	clear(g.Rows)
	g.Rows, g.page = g.Rows[:0], g.home
}
