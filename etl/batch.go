package etl

import (
	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/transcript"
)

// batch is the derived form of some segments: one file of each table.
type batch struct {
	Segments []archive.Segment
	Files    []archive.TableFile // in the order of tables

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
	name       string
	newEncoder func() tableEncoder
	read       func(*archive.Archive, archive.TableFile, *contents) error
}

// tableEncoder is an archive.TableEncoder that picks its rows from contents.
type tableEncoder struct {
	add    func(*contents)
	finish func() ([]byte, error)
}

func tableOf[T any](name string, rows func(*contents) *[]T) table {
	return table{
		name: name,
		newEncoder: func() tableEncoder {
			encoder := &archive.TableEncoder[T]{}
			return tableEncoder{add: func(c *contents) { encoder.Add(*rows(c)) }, finish: encoder.Finish}
		},
		read: func(a *archive.Archive, f archive.TableFile, c *contents) (err error) {
			*rows(c), err = archive.ReadTable[T](a, f)
			return err
		},
	}
}

var tables = []table{
	tableOf("pieces", func(c *contents) *[]archive.Entry { return &c.pieces }),
	tableOf("thread_meta", func(c *contents) *[]transcript.ThreadMeta { return &c.ThreadMeta }),
	tableOf("usage", func(c *contents) *[]transcript.Usage { return &c.Usage }),
	tableOf("tool_uses", func(c *contents) *[]transcript.ToolUse { return &c.ToolUses }),
	tableOf("tool_results", func(c *contents) *[]transcript.ToolResult { return &c.ToolResults }),
	tableOf("events", func(c *contents) *[]transcript.Event { return &c.Events }),
	tableOf("listings", func(c *contents) *[]transcript.Listing { return &c.Listings }),
	tableOf("summaries", func(c *contents) *[]transcript.Summary { return &c.Summaries }),
	tableOf("parse_issues", func(c *contents) *[]transcript.ParseIssue { return &c.ParseIssues }),
	tableOf("git_instructions", func(c *contents) *[]gitInstruction { return &c.git }),
}

// batchEncoder makes the files of a batch from rows that come in portions.
type batchEncoder struct {
	tables []tableEncoder
}

func newBatchEncoder() *batchEncoder {
	e := &batchEncoder{}
	for _, t := range tables {
		e.tables = append(e.tables, t.newEncoder())
	}
	return e
}

func (e *batchEncoder) add(c *contents) {
	for _, t := range e.tables {
		t.add(c)
	}
}

// write stores what was added as the batch of the segments, and starts afresh.
func (e *batchEncoder) write(a *archive.Archive, segments ...archive.Segment) (batch, error) {
	b := batch{Segments: segments}
	for i, t := range tables {
		content, err := e.tables[i].finish()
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

func (b batch) size() (bytes int64) {
	for _, f := range b.Files {
		bytes += f.Size
	}
	return bytes
}

func (b batch) pieces(a *archive.Archive) ([]archive.Entry, error) {
	return archive.ReadTable[archive.Entry](a, b.Files[0])
}

// locations reads the part of the index that every release has, or nil if it cannot.
func (b batch) locations(a *archive.Archive) (entries []archive.Entry) {
	type location struct {
		archive.Piece
		Segment  string `column:"segment"`
		RowGroup int64  `column:"row_group"`
		Row      int64  `column:"row_in_group"`
	}
	if len(b.Files) == 0 {
		return nil
	}
	locations, _ := archive.ReadTable[location](a, b.Files[0])
	for _, l := range locations {
		entries = append(entries, archive.Entry{Piece: l.Piece, Segment: l.Segment, RowGroup: l.RowGroup, Row: l.Row})
	}
	return entries
}

func mergeBatches(a *archive.Archive, batches []batch) (batch, error) {
	encoder := newBatchEncoder()
	for _, b := range batches {
		var c contents
		for i, t := range tables {
			if err := t.read(a, b.Files[i], &c); err != nil {
				return batch{}, err
			}
		}
		encoder.add(&c)
	}
	return encoder.write(a, segmentsOf(batches)...)
}
