package archive

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/apache/arrow-go/v18/parquet/metadata"
)

// Format is the latest segment format, which this build reads and writes.
const Format = 2

// The keys in a segment's Parquet footer.
const (
	formatKey    = "cclake.format"
	writerKey    = "cclake.writer"
	numberKey    = "cclake.number"
	standsForKey = "cclake.stands_for"
)

// Label is what a segment's footer says of it. One of format 1 has none.
type Label struct {
	// Writer is the id of the archive that committed the segment. It numbers its
	// segments from 1, so that a copy of raw/ shows when one is missing.
	Writer string `json:",omitempty"`
	Number int64  `json:",omitempty"`
	// StandsFor is set on a stand-in: what is left of the segment with this ID.
	StandsFor string `json:",omitempty"`
}

// Header is what can be told of a segment without reading its data.
type Header struct {
	Label
	// ID is the same for a segment, its redacted copies and its stand-in.
	ID string
	// Kind is that of its first piece.
	Kind Kind
}

// SegmentID returns the ID of the segment that begins with a piece.
func SegmentID(first Piece) string {
	return string(HashOf(fmt.Append(nil, first.Machine, first.ArchivedAt.UnixMicro(), first.HashThrough)))
}

// ReadHeader does not check the segment's hash.
func (a *Archive) ReadHeader(name string) (Header, error) {
	reader, err := a.openSegment(name)
	if err != nil {
		return Header{}, err
	}
	defer reader.Close()
	type identity struct {
		Kind        Kind      `column:"kind"`
		HashThrough Hash      `column:"hash_through"`
		Machine     string    `column:"machine"`
		ArchivedAt  time.Time `column:"archived_at"`
	}
	pieces, err := readGroup[identity](reader, 0)
	if err != nil {
		return Header{}, err
	}
	if len(pieces) == 0 {
		return Header{}, &DamagedError{name, errors.New("it has no pieces")}
	}
	label := Label{Writer: reader.footerValue(writerKey), StandsFor: reader.footerValue(standsForKey)}
	label.Number, _ = strconv.ParseInt(reader.footerValue(numberKey), 10, 64)
	first := pieces[0]
	id := SegmentID(Piece{Machine: first.Machine, ArchivedAt: first.ArchivedAt, HashThrough: first.HashThrough})
	return Header{Label: label, ID: cmp.Or(label.StandsFor, id), Kind: first.Kind}, nil
}

func (r *segmentReader) footerValue(key string) string {
	if value := r.parquet.MetaData().KeyValueMetadata().FindValue(key); value != nil {
		return *value
	}
	return ""
}

// addTo leaves the copy of a format 1 segment in format 1.
func (l Label) addTo(footer *metadata.FileMetaDataBuilder) error {
	add := footer.AppendKeyValueMetadata
	if l == (Label{}) {
		return add(formatKey, "1")
	}
	err := errors.Join(add(formatKey, strconv.Itoa(Format)), add(writerKey, l.Writer), add(numberKey, strconv.FormatInt(l.Number, 10)))
	if l.StandsFor != "" {
		err = errors.Join(err, add(standsForKey, l.StandsFor))
	}
	return err
}
