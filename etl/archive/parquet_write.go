package archive

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/schema"
)

const parquetMagic = "PAR1"

// parquetWriter writes structs of type T. It joins Arrow's page writers and
// metadata builder itself, since Arrow's file writer takes no ready-made page; see
// writePage. The tables use it too, as a second writer would only add code.
type parquetWriter[T any] struct {
	sink       *countingWriter
	columns    []column
	properties *parquet.WriterProperties
	footer     *metadata.FileMetaDataBuilder
	groups     int16
	last       GroupPlace // of the row group written last
}

type countingWriter struct {
	io.Writer
	written int64
}

func (w *countingWriter) Tell() int64 { return w.written }

func (w *countingWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	w.written += int64(n)
	return n, err
}

func newParquetWriter[T any](out io.Writer) (*parquetWriter[T], error) {
	w := &parquetWriter[T]{sink: &countingWriter{Writer: out}, columns: columnsOf[T]()}
	options := []parquet.WriterProperty{
		parquet.WithCompression(compress.Codecs.Zstd),
		parquet.WithDictionaryDefault(false),
		parquet.WithStats(false),
		// The same rows must give the same file. Arrow lists a column's encodings in
		// random order, so a dictionary must not overflow into a second one.
		parquet.WithDictionaryPageSizeLimit(1 << 30),
		parquet.WithCreatedBy("cclake"),
	}
	fields := make(schema.FieldList, len(w.columns))
	for i, c := range w.columns {
		fields[i] = c.node()
		options = append(options, parquet.WithDictionaryFor(c.name, c.hasDictionary), parquet.WithStatsFor(c.name, c.kind == timeColumn))
	}
	root, err := schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1)
	if err != nil {
		return nil, err
	}
	w.properties = parquet.NewWriterProperties(options...)
	w.footer = metadata.NewFileMetadataBuilder(schema.NewSchema(root), w.properties, nil)
	_, err = io.WriteString(w.sink, parquetMagic)
	return w, err
}

// writeRowGroup takes the column of bytes, if T has one, encoded in page.
func (w *parquetWriter[T]) writeRowGroup(rows []T, page []byte) (err error) {
	defer recoverInto(&err)
	group, start := w.footer.AppendRowGroup(), w.sink.written
	for i, c := range w.columns {
		about := group.NextColumnChunk()
		pages, err := file.NewPageWriter(w.sink, compress.Codecs.Zstd, compress.DefaultCompressionLevel, about, w.groups, int16(i), w.properties.Allocator(), false, nil, nil)
		if err != nil {
			return err
		}
		if c.kind == bytesColumn {
			var length int
			length, err = writePage(pages, page, len(rows))
			w.last = GroupPlace{int64(w.groups), w.sink.written - int64(length), int64(length), int64(len(page))}
		} else {
			chunk := file.NewColumnChunkWriter(about, pages, w.properties)
			err = errors.Join(writeColumn(chunk, c, rows), chunk.Close())
		}
		if err != nil {
			return err
		}
	}
	group.SetNumRows(len(rows))
	w.groups++
	return group.Finish(w.sink.written-start, w.groups-1)
}

func (w *parquetWriter[T]) close() error {
	footer, err := w.footer.Finish()
	if err != nil {
		return err
	}
	size, err := footer.WriteTo(w.sink, nil)
	if err != nil {
		return err
	}
	_, err = w.sink.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(size)), parquetMagic...))
	return err
}
