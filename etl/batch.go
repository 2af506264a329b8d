package etl

import (
	"context"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// batch is the derived form of some segments: one file of each table.
type batch struct {
	Segments      []archive.Segment
	Files         []archive.TableFile // in the order of tables
	HasTombstones bool

	isNew bool // made in this run, so the catalog cannot have it yet
}

// contents are the rows of a batch.
type contents struct {
	pieces []archive.Entry
	git    []gitInstruction
	transcript.Facts
}

// table ties a folder in tables/ to its rows.
type table struct {
	name   string
	encode func(*contents) ([]byte, error)
	read   func(*archive.Archive, archive.TableFile, *contents) error // appends
}

func tableOf[T any](name string, rows func(*contents) *[]T) table {
	return table{
		name:   name,
		encode: func(c *contents) ([]byte, error) { return archive.EncodeTable(*rows(c)) },
		read: func(a *archive.Archive, f archive.TableFile, c *contents) error {
			more, err := archive.ReadTable[T](a, f)
			*rows(c) = append(*rows(c), more...)
			return err
		},
	}
}

var tables = []table{
	tableOf("pieces", func(c *contents) *[]archive.Entry { return &c.pieces }),
	tableOf("sightings", func(c *contents) *[]transcript.Sighting { return &c.Sightings }),
	tableOf("usage", func(c *contents) *[]transcript.Usage { return &c.Usage }),
	tableOf("tool_uses", func(c *contents) *[]transcript.ToolUse { return &c.ToolUses }),
	tableOf("tool_results", func(c *contents) *[]transcript.ToolResult { return &c.ToolResults }),
	tableOf("events", func(c *contents) *[]transcript.Event { return &c.Events }),
	tableOf("summaries", func(c *contents) *[]transcript.Summary { return &c.Summaries }),
	tableOf("oddities", func(c *contents) *[]transcript.Oddity { return &c.Oddities }),
	tableOf("git_instructions", func(c *contents) *[]gitInstruction { return &c.git }),
}

func writeBatch(a *archive.Archive, segments []archive.Segment, c *contents) (batch, error) {
	b := batch{Segments: segments, HasTombstones: slices.ContainsFunc(c.pieces, func(e archive.Entry) bool { return e.Kind == archive.Tombstone })}
	for _, t := range tables {
		content, err := t.encode(c)
		if err != nil {
			return b, err
		}
		file, err := a.WriteTable(t.name, content)
		if err != nil {
			return b, err
		}
		b.Files = append(b.Files, file)
	}
	return b, nil
}

func (b batch) pieces(a *archive.Archive) ([]archive.Entry, error) {
	return archive.ReadTable[archive.Entry](a, b.Files[0])
}

func (b batch) readInto(a *archive.Archive, c *contents) error {
	for i, t := range tables {
		if err := t.read(a, b.Files[i], c); err != nil {
			return err
		}
	}
	return nil
}

// extraction turns row groups into contents, as they are written or read back.
type extraction struct {
	extractor *transcript.Extractor
	pieces    []archive.Entry
	git       []gitInstruction
}

func newExtraction() *extraction { return &extraction{extractor: transcript.NewExtractor()} }

func (x *extraction) reset() {
	x.extractor.Reset()
	x.pieces, x.git = x.pieces[:0], nil
}

func (x *extraction) addGroup(segment string, group int, rows []archive.Row) {
	for i, row := range rows {
		entry := archive.Entry{Piece: row.Piece, Segment: segment, RowGroup: int64(group), Row: int64(i)}
		switch row.Kind {
		case archive.SourceBytes:
			entry.SessionID = x.extractor.Add(pieceOf(row))
		case archive.GitHistory:
			x.git = append(x.git, gitInstructionsOf(row)...)
		}
		x.pieces = append(x.pieces, entry)
	}
}

func pieceOf(row archive.Row) transcript.Piece {
	return transcript.Piece{
		Path: row.Path, Data: row.Data, Offset: row.Offset, LinesBefore: row.LinesBefore,
		IsFragment: row.IsFragment, IsOpen: row.IsOpen,
		Machine: row.Machine, VersionAt: row.VersionAt, ArchivedAt: row.ArchivedAt, ModifiedAt: row.ModifiedAt,
	}
}

func (x *extraction) contents() *contents { return &contents{x.pieces, x.git, x.extractor.Facts} }

// extract reads segments back into the rows that they give.
func extract(ctx context.Context, a *archive.Archive, segments ...archive.Segment) (*contents, error) {
	x := newExtraction()
	for _, segment := range segments {
		err := a.EachGroup(segment.Name, func(group int, rows []archive.Row) error {
			x.addGroup(segment.Name, group, rows)
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	return x.contents(), nil
}
