package etl

import (
	"cmp"
	"context"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/parallel"
	"github.com/cclake/cclake/etl/transcript"
)

// extraction turns row groups into a batch, as they are written or read back.
// It encodes the facts as it goes, since they take far more room as rows.
type extraction struct {
	extractor   *transcript.Extractor
	encoder     *batchEncoder
	pieces      []archive.Entry // not encoded before their segment has a name
	unreadLines int
	bytes       int64 // that it has read back
}

func newExtraction() *extraction {
	return &extraction{extractor: transcript.NewExtractor(), encoder: newBatchEncoder()}
}

func (x *extraction) addGroup(segment string, group archive.GroupPlace, rows []archive.Row) {
	var git []gitInstruction
	for i, row := range rows {
		entry := archive.Entry{Piece: row.Piece, Segment: segment, GroupPlace: group, Row: int64(i)}
		switch row.Kind {
		case archive.SourceBytes:
			piece := pieceOf(row)
			entry.SessionID, entry.IsTranscript = x.extractor.Add(piece), piece.IsTranscript()
			entry.LatestAt = cmp.Or(x.extractor.LatestAt(), row.ModifiedAt)
		case archive.GitHistory:
			git = append(git, gitInstructionsOf(row)...)
		}
		x.pieces = append(x.pieces, entry)
	}
	for _, issue := range x.extractor.ParseIssues {
		if issue.Problem != "" {
			x.unreadLines++
		}
	}
	x.encoder.add(&contents{git: git, Facts: x.extractor.Facts})
	x.extractor.Reset()
}

func pieceOf(row archive.Row) transcript.Piece {
	return transcript.Piece{
		Path: row.Path, Data: row.Data, Offset: row.Offset, LinesBefore: row.LinesBefore,
		IsFragment: row.IsFragment, IsOpen: row.IsOpen,
		Machine: row.Machine, VersionAt: row.VersionAt, ArchivedAt: row.ArchivedAt, ModifiedAt: row.ModifiedAt,
	}
}

// finish returns the encoder with all rows in it, and starts afresh.
func (x *extraction) finish() *batchEncoder {
	x.encoder.add(&contents{pieces: x.pieces})
	x.pieces, x.unreadLines = x.pieces[:0], 0
	return x.encoder
}

// extractInBatches extracts segments on several cores. Small ones share a batch, about
// as large as a full segment's: each batch costs time here, and in every later update.
func extractInBatches(ctx context.Context, a *archive.Archive, segments []archive.Segment, use func([]archive.Segment, *extraction) error) error {
	const storedBytes = 1 << 20
	runs := queueOf(runsOf(segments, storedBytes, func(s archive.Segment) int64 { return s.Size }))
	return parallel.Each(ctx, len(runs), func(ctx context.Context, _ int) error {
		var batch []archive.Segment
		x := newExtraction()
		for run := range runs {
			if err := x.read(ctx, a, run); err != nil {
				return err
			}
			batch = append(batch, run...)
			if x.bytes < defaultSizes.Segment*3/4 {
				continue
			}
			if err := use(batch, x); err != nil {
				return err
			}
			batch, x = nil, newExtraction()
		}
		if len(batch) == 0 {
			return nil
		}
		return use(batch, x)
	})
}

// read adds the rows that segments give.
func (x *extraction) read(ctx context.Context, a *archive.Archive, segments []archive.Segment) error {
	for _, segment := range segments {
		err := a.EachGroup(segment.Name, func(group archive.GroupPlace, rows []archive.Row) error {
			x.addGroup(segment.Name, group, rows)
			x.bytes += group.PlainLength
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return nil
}
