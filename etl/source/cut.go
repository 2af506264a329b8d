package source

import (
	"bytes"

	"github.com/cclake/cclake/etl/archive"
)

// cut reads the bytes of the next piece. Wherever it can, a piece holds whole
// lines, so that it can be understood alone.
func (r *Reader) cut(row *archive.Row, buffer []byte) error {
	data, err := r.read(buffer[:max(0, min(int64(len(buffer)), r.File.Size-row.Offset))], row.Offset)
	if err != nil || len(data) == 0 {
		return err
	}
	reachesEnd := func() bool { return row.Offset+int64(len(row.Data)) >= r.File.Size }
	row.Data = data
	switch end := bytes.LastIndexByte(data, '\n') + 1; {
	case !r.hasLines:
		row.IsOpen = reachesEnd()
		return nil
	case r.at.isMidLine:
		row.IsFragment = true
		if end > 0 {
			row.Data = data[:bytes.IndexByte(data, '\n')+1]
		}
	case row.Offset == 0 && hasUTF16Mark(data) && r.File.Size <= r.limits.Line:
		// Only the first bytes tell the encoding, so the file stays in one piece.
		row.Data, err = r.read(make([]byte, r.File.Size), 0)
		row.IsOpen = true
		return err
	case end > 0:
		row.Data = data[:end]
	case !reachesEnd():
		if err := r.readLongLine(row, buffer); err != nil {
			return err
		}
	}
	row.IsOpen = reachesEnd() && !bytes.HasSuffix(row.Data, []byte{'\n'})
	return nil
}

// readLongLine reads a line that overflows buffer: whole if it is within the
// limit, and else its first fragment.
func (r *Reader) readLongLine(row *archive.Row, buffer []byte) error {
	length := int64(len(buffer))
	for length <= r.limits.Line && row.Offset+length < r.File.Size {
		data, err := r.read(buffer[:min(int64(len(buffer)), r.File.Size-row.Offset-length)], row.Offset+length)
		if err != nil {
			return err
		}
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			length += int64(end) + 1
			break
		}
		length += int64(len(data))
	}
	row.IsFragment = length > r.limits.Line
	if !row.IsFragment {
		buffer = make([]byte, length)
	}
	var err error
	row.Data, err = r.read(buffer, row.Offset)
	return err
}

// hasUTF16Mark reports whether data begins with a UTF-16 byte order mark.
func hasUTF16Mark(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}
