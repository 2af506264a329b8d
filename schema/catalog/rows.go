package catalog

import (
	"context"
	"fmt"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// Column describes a column of a result.
type Column struct {
	Name string
	Kind Kind
}

// Rows is a result that DuckDB computes as it is read.
type Rows struct {
	ctx      context.Context
	db       *DB
	result   duckdb.Result
	columns  []Column
	decoders []decoder
	batch    [][]any // decoded rows after the current one
	row      []any
	err      error
	isClosed bool
}

func (db *DB) stream(ctx context.Context, statement duckdb.PreparedStatement, args []any) (*Rows, error) {
	if err := bind(statement, args); err != nil {
		return nil, err
	}
	r := &Rows{ctx: ctx, db: db}
	// Marked deprecated, but the C API has no other way to stream.
	if duckdb.ExecutePreparedStreaming(statement, &r.result) == duckdb.StateError {
		defer r.Close()
		return nil, &Error{duckdb.ResultError(&r.result)}
	}
	for i := range duckdb.ColumnCount(&r.result) {
		name := duckdb.ColumnName(&r.result, i)
		kind, decode, err := newDecoder(duckdb.ColumnLogicalType(&r.result, i), db.Location())
		if err != nil {
			r.Close()
			return nil, fmt.Errorf("column %q: %w", name, err)
		}
		r.columns = append(r.columns, Column{name, kind})
		r.decoders = append(r.decoders, decode)
	}
	return r, nil
}

// Columns describes the values of each row.
func (r *Rows) Columns() []Column { return r.columns }

// Next moves to the next row. When there is none it closes r; see Err for why.
func (r *Rows) Next() bool {
	for len(r.batch) == 0 {
		if r.isClosed || !r.fetch() {
			r.Close()
			return false
		}
	}
	r.row, r.batch = r.batch[0], r.batch[1:]
	return true
}

func (r *Rows) fetch() bool {
	defer r.db.interruptOn(r.ctx)()
	chunk := duckdb.FetchChunk(r.result)
	defer duckdb.DestroyDataChunk(&chunk)
	if message := duckdb.ResultError(&r.result); message != "" || r.ctx.Err() != nil {
		r.err = orCancelled(r.ctx, &Error{message})
	}
	if r.err != nil || chunk.Ptr == nil {
		return false
	}
	r.batch = make([][]any, duckdb.DataChunkGetSize(chunk))
	for i := range r.batch {
		r.batch[i] = make([]any, len(r.columns))
	}
	for column, decode := range r.decoders {
		valueAt := decode(duckdb.DataChunkGetVector(chunk, duckdb.IdxT(column)))
		for i, row := range r.batch {
			row[column] = valueAt(i)
		}
	}
	return true
}

// Values returns the current row, which the caller may keep. Kind lists the Go types.
func (r *Rows) Values() []any { return r.row }

// Err returns what ended the rows early, if anything did.
func (r *Rows) Err() error { return r.err }

// Close abandons the rest of the rows. Closing twice is harmless.
func (r *Rows) Close() {
	if !r.isClosed {
		duckdb.DestroyResult(&r.result)
	}
	r.isClosed, r.batch = true, nil
}
