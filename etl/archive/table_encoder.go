package archive

import (
	"bytes"
	"slices"
)

// tableGroupRows keeps the rows that wait for their row group to a few megabytes.
const tableGroupRows = 1 << 13

// TableEncoder makes the content of a table file. The same rows give the same
// content, in whatever portions they come. The zero value is ready.
type TableEncoder[T any] struct {
	content bytes.Buffer
	writer  *parquetWriter[T]
	waiting []T
	err     error // the first, which Finish returns
}

// Add copies rows to the end of the table.
func (e *TableEncoder[T]) Add(rows []T) {
	for len(rows) > 0 {
		fitting := min(len(rows), tableGroupRows-len(e.waiting))
		if len(e.waiting)+fitting > tableGroupRows/4 { // growing on step by step would leave much garbage
			e.waiting = slices.Grow(e.waiting, tableGroupRows-len(e.waiting))
		}
		e.waiting, rows = append(e.waiting, rows[:fitting]...), rows[fitting:]
		if len(e.waiting) == tableGroupRows {
			e.flush()
		}
	}
}

func (e *TableEncoder[T]) flush() {
	if e.writer == nil && e.err == nil {
		e.writer, e.err = newParquetWriter[T](&e.content)
	}
	if len(e.waiting) > 0 && e.err == nil {
		e.err = e.writer.writeRowGroup(e.waiting, nil)
	}
	e.waiting = e.waiting[:0]
}

// Finish returns the content, which is valid until rows are added for another file.
func (e *TableEncoder[T]) Finish() ([]byte, error) {
	e.flush()
	if e.err == nil {
		e.err = e.writer.close()
	}
	content := e.content.Bytes()
	e.content.Reset()
	e.writer = nil
	return content, e.err
}
