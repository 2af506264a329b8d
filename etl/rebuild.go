package etl

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/cclake/cclake/etl/archive"
	"github.com/cclake/cclake/etl/source"
)

// rebuild writes a segment again from its sound pieces and the sources. With
// every piece found, that gives the file that was committed. Otherwise, if it
// may lose something, it commits a stand-in with what it found and what it lacks.
func (w *Writer) rebuild(ctx context.Context, s segment, entries []archive.Entry, isCertain, mayLose bool) error {
	lost, err := w.recoverPieces(ctx, entries, func([]archive.Row) error { return nil })
	if err != nil {
		return err
	}
	mended := Mended{Segment: s.Name, Pieces: len(entries), Lost: len(lost)}
	if len(entries) > 0 && len(lost) == 0 {
		// Where the entries come from the damaged file, only the old hash proves them right.
		mended.IsWhole, err = w.rewrite(ctx, s, entries, nil, func(name string) bool { return isCertain || name == s.Name })
	}
	if err == nil && !mended.IsWhole {
		if !mayLose {
			return nil
		}
		w.expected[s.Name] = s
		s.StandsFor = s.ID
		_, err = w.rewrite(ctx, s, entries, &loss{Segment: s.Name, Pieces: lost, IsUncertain: !isCertain}, nil)
	}
	w.Mended = append(w.Mended, mended)
	return err
}

// complete replaces a stand-in if the sources now have some of what it lacks,
// as they do once a disk is plugged in again.
func (w *Writer) complete(ctx context.Context, standIn segment) error {
	l := w.losses[standIn.Name][0]
	if len(w.losses[standIn.Name]) > 1 || !slices.ContainsFunc(l.Pieces, func(piece archive.Piece) bool { return w.reread(&archive.Row{Piece: piece}) }) {
		return nil
	}
	entries, err := w.archive.Entries(standIn.Name)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e archive.Entry) bool { return e.Kind == archive.Loss })
	for _, piece := range l.Pieces {
		// A row group each bounds memory, and no segment has them.
		entries = append(entries, archive.Entry{Piece: piece, Segment: l.Segment, RowGroup: -int64(len(entries)) - 1})
	}
	slices.SortStableFunc(entries, func(a, b archive.Entry) int { return a.ArchivedAt.Compare(b.ArchivedAt) })
	original := standIn
	original.Name, original.StandsFor = l.Segment, ""
	if err := w.rebuild(ctx, original, entries, !l.IsUncertain, true); err != nil {
		return err
	}
	w.retire(standIn.Name)
	if w.held()[standIn.ID] {
		return w.removeSetAside(l.Segment)
	}
	return nil
}

// rewrite commits what can be found of entries under the time and label of s, with
// the loss if there is one. It commits nothing whose name isRight refuses.
func (w *Writer) rewrite(ctx context.Context, s segment, entries []archive.Entry, l *loss, isRight func(name string) bool) (isCommitted bool, err error) {
	writer, err := w.archive.NewSegment()
	if err != nil {
		return false, err
	}
	defer writer.Abandon()
	write := func(rows []archive.Row) error { return writer.WriteGroup(archive.GroupOf(rows)) }
	if _, err := w.recoverPieces(ctx, entries, write); err != nil {
		return false, err
	}
	if l != nil {
		data, _ := json.Marshal(l) // of strings, numbers and times, so it cannot fail
		if err := write([]archive.Row{archive.WholeRow(archive.Loss, "", data)}); err != nil {
			return false, err
		}
	}
	name, err := writer.Seal(archive.CommittedAt(s.Name), s.Label)
	if err != nil || isRight != nil && !isRight(name) {
		return false, err
	}
	s.Segment, err = writer.Publish()
	if err != nil {
		return false, err
	}
	w.unseen[name] = true
	if err := w.admit(s); err != nil {
		return false, err
	}
	return true, w.readNotes(ctx, w.archive, w.noted())
}

// recoverPieces gives write what it finds of each row group, and returns the rest.
func (w *Writer) recoverPieces(ctx context.Context, entries []archive.Entry, write func([]archive.Row) error) (lost []archive.Piece, err error) {
	for len(entries) > 0 {
		end := slices.IndexFunc(entries, func(e archive.Entry) bool { return e.RowGroup != entries[0].RowGroup })
		if end < 0 {
			end = len(entries)
		}
		rows, err := fetchRows(ctx, w.archive, entries[:end])
		if err != nil {
			return nil, err
		}
		var found []archive.Row
		for _, row := range rows {
			if row.Data != nil || w.reread(&row) {
				found = append(found, row)
			} else {
				lost = append(lost, row.Piece)
			}
		}
		if len(found) > 0 {
			if err := write(found); err != nil {
				return nil, err
			}
		}
		entries = entries[end:]
	}
	return lost, nil
}

// reread gives a row its data from the sources. What was erased is erased again.
func (w *Writer) reread(row *archive.Row) (isFound bool) {
	if row.DataHash == archive.HashOf(nil) {
		row.Data = []byte{}
		return true
	}
	if row.Kind != archive.SourceBytes {
		return false
	}
	row.Data, isFound = source.Reread(row.Piece)
	return isFound && (!row.IsRedacted || w.tombstones.Apply(row))
}
