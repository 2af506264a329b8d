package source

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/cclake/cclake/etl/archive"
)

// Limits bound the pieces that a file is cut into.
type Limits struct {
	Piece int64 // the usual most; a longer line is a piece of its own
	Line  int64 // a longer line is cut into fragments
}

// Reader cuts a file into pieces. It reads up to the size that the file had
// when it was opened, so a writer that keeps appending cannot hold it up.
type Reader struct {
	File File
	// IsSettled is false if the file could change again without a new Fingerprint.
	IsSettled bool

	file       *os.File
	limits     Limits
	hasLines   bool
	at         position
	supersedes *archive.Piece
}

// position is a point in the file, with all that a piece says of what precedes it.
type position struct {
	offset, lines int64
	isMidLine     bool
	hasher        archive.Hasher
}

func (p *position) advance(data []byte) {
	if len(data) > 0 {
		p.offset += int64(len(data))
		p.lines += int64(bytes.Count(data, []byte{'\n'}))
		p.isMidLine = data[len(data)-1] != '\n'
		_, _ = p.hasher.Write(data)
	}
}

// Open starts to read a file. With hasLines, pieces end where lines do.
func Open(f File, hasLines bool, limits Limits) (*Reader, error) {
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	f = describe(f.Source, f.Path, info)
	return &Reader{File: f, IsSettled: settle(f.changedAt), file: file, limits: limits, hasLines: hasLines}, nil
}

// settle waits out the clock tick in which a file last changed, so that any change
// after our read has a later time. It reports false if the tick is too long to wait for.
func settle(changedAt time.Time) bool {
	const fineTick, coarseTick = 16 * time.Millisecond, 2 * time.Second
	age := time.Since(changedAt)
	if changedAt.Nanosecond() == 0 {
		return age > coarseTick
	}
	time.Sleep(min(fineTick-age, fineTick))
	return true
}

// Close releases the file.
func (r *Reader) Close() error { return r.file.Close() }

// Resume reports whether the file begins with the whole version that ends in
// head. If so, Next goes on from there.
func (r *Reader) Resume(head *archive.Piece) (bool, error) {
	if head.End() > r.File.Size {
		return false, nil
	}
	var at position
	if err := r.skip(&at, head.Offset); err != nil {
		return false, err
	}
	start := at
	if err := r.skip(&at, head.End()); err != nil || at.hasher.Sum() != head.HashThrough {
		return false, err
	}
	r.at = at
	if head.IsOpen {
		r.at, r.supersedes = start, head
	}
	return true, nil
}

// skipBuffers fit the processor's cache, and begin at a page: on AMD's Zen, the
// kernel takes five times as long to copy to just past one.
var skipBuffers = sync.Pool{New: func() any { return new([256 << 10]byte) }}

func (r *Reader) skip(at *position, to int64) error {
	buffer := skipBuffers.Get().(*[256 << 10]byte)
	defer skipBuffers.Put(buffer)
	for at.offset < to {
		data, err := r.read(buffer[:min(to-at.offset, int64(len(buffer)))], at.offset)
		if err != nil || len(data) == 0 {
			return err
		}
		at.advance(data)
	}
	return nil
}

// read fills buffer, unless the file has shrunk since it was opened.
func (r *Reader) read(buffer []byte, offset int64) ([]byte, error) {
	n, err := r.file.ReadAt(buffer, offset)
	if errors.Is(err, io.EOF) {
		r.File.Size, r.IsSettled, err = offset+int64(n), false, nil
	}
	return buffer[:n], err
}

// IsDone reports whether the pieces so far reach the end of the file.
func (r *Reader) IsDone() bool { return r.at.offset >= r.File.Size }

// Next returns the next piece, which is empty at the end of the file. Its data
// lies in buffer, of at least Limits.Piece bytes, unless it is one longer line.
func (r *Reader) Next(buffer []byte) (archive.Row, error) {
	row := archive.Row{Piece: archive.Piece{
		Kind: archive.SourceBytes, Source: archive.EscapePath(r.File.Source), Path: r.File.Path, ModifiedAt: r.File.ModifiedAt,
		Offset: r.at.offset, LinesBefore: r.at.lines, HashBefore: r.at.hasher.Sum(),
	}}
	if err := r.cut(&row, buffer[:r.limits.Piece]); err != nil {
		return row, err
	}
	r.at.advance(row.Data)
	row.Length, row.HashThrough = int64(len(row.Data)), r.at.hasher.Sum()
	if r.supersedes != nil && r.supersedes.Length < row.Length {
		row.Supersedes = r.supersedes.HashThrough
	}
	r.supersedes = nil
	return row, nil
}
