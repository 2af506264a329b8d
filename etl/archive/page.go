package archive

import (
	"encoding/binary"
	"errors"

	"github.com/apache/arrow-go/v18/parquet"

	"github.com/cclake/cclake/etl/platform"
)

// GroupPlace is where in its segment a row group is. The bytes of its pieces are
// one zstd frame, which is PageLength long and gives PlainLength bytes.
type GroupPlace struct {
	RowGroup    int64 `column:"row_group"`
	PageOffset  int64 `column:"page_offset"`
	PageLength  int64 `column:"page_length"`
	PlainLength int64 `column:"plain_length"`
}

// place finds the frame of a row group whose data has been read.
func (r *segmentReader) place(group int, data []parquet.ByteArray) (GroupPlace, error) {
	footer := r.parquet.MetaData()
	chunk, err := footer.RowGroup(group).ColumnChunk(footer.Schema.ColumnIndexByName(dataColumn))
	if err != nil {
		return GroupPlace{}, &DamagedError{r.name, err}
	}
	place := GroupPlace{RowGroup: int64(group)}
	for _, piece := range data {
		place.PlainLength += lengthBytes + int64(len(piece))
	}
	header := chunk.TotalUncompressedSize() - place.PlainLength // both totals count the page's header
	place.PageOffset, place.PageLength = chunk.DataPageOffset()+header, chunk.TotalCompressedSize()-header
	return place, nil
}

// readPage returns the bytes of each piece of a row group, which lie in page. It
// needs no footer, which in a small segment takes longer to read than the text.
func (a *Archive) readPage(segment string, place GroupPlace, page []byte) (data []parquet.ByteArray, err error) {
	defer recoverInto(&err)
	if place.PageLength <= 0 {
		return nil, errors.New("the place of the page is not known")
	}
	file, err := platform.Open(a.SegmentPath(segment))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	frame := readBuffers.Allocate(int(place.PageLength))
	defer readBuffers.Free(frame)
	if _, err := file.ReadAt(frame, place.PageOffset); err != nil {
		return nil, err
	}
	for page = codec.Decode(page, frame); len(page) > 0; {
		end := lengthBytes + int(binary.LittleEndian.Uint32(page))
		data, page = append(data, page[lengthBytes:end:end]), page[end:]
	}
	return data, nil
}
