package duck

import (
	"context"
	"encoding/json/jsontext"

	"github.com/apache/arrow-go/v18/arrow"
	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/cclake/cclake/internal/table"
)

// Rows is a result, which is read a chunk at a time. It is a table.Rows.
type Rows struct {
	ctx      context.Context
	db       *DB
	result   duckdb.Result
	options  duckdb.ArrowOptions
	schema   *arrow.Schema
	columns  []table.Column
	chunk    [][]any // the rows after the current one
	row      []any
	err      error
	isClosed bool
}

// rows returns the result that execute gives.
func (db *DB) rows(ctx context.Context, execute func(*duckdb.Result) duckdb.State) (*Rows, error) {
	defer db.interruptOn(ctx)()
	r := &Rows{ctx: ctx, db: db}
	if ctx.Err() != nil || execute(&r.result) == duckdb.StateError {
		defer r.Close()
		return nil, orCancelled(ctx, &Error{duckdb.ResultError(&r.result)})
	}
	r.options = duckdb.ResultGetArrowOptions(&r.result)
	var err error
	if r.schema, err = arrowSchema(&r.result, r.options); err != nil {
		r.Close()
		return nil, err
	}
	for i, field := range r.schema.Fields() {
		logical := duckdb.ColumnLogicalType(&r.result, duckdb.IdxT(i))
		r.columns = append(r.columns, table.Column{Name: field.Name, Kind: kindOf(field.Type, isJSON(logical))})
		duckdb.DestroyLogicalType(&logical)
	}
	return r, nil
}

// Columns describes the values of each row.
func (r *Rows) Columns() []table.Column { return r.columns }

// Next moves to the next row. When there is none it closes r; see Err for why.
func (r *Rows) Next() bool {
	if len(r.chunk) == 0 && !r.isClosed {
		r.chunk, r.err = r.fetch()
	}
	if len(r.chunk) == 0 {
		r.Close()
		return false
	}
	r.row, r.chunk = r.chunk[0], r.chunk[1:]
	return true
}

func (r *Rows) fetch() ([][]any, error) {
	defer r.db.interruptOn(r.ctx)()
	chunk := duckdb.FetchChunk(r.result)
	defer duckdb.DestroyDataChunk(&chunk)
	if message := duckdb.ResultError(&r.result); message != "" || r.ctx.Err() != nil {
		return nil, orCancelled(r.ctx, &Error{message})
	}
	if chunk.Ptr == nil {
		return nil, nil
	}
	batch, err := arrowBatch(chunk, r.options, r.schema)
	if err != nil {
		return nil, err
	}
	defer batch.Release()
	rows := make([][]any, batch.NumRows())
	for i := range rows {
		rows[i] = make([]any, len(r.columns))
		for j, column := range batch.Columns() {
			rows[i][j] = valueAt(column, i, r.db.Location())
			if text, ok := rows[i][j].(string); ok && r.columns[j].Kind == table.KindJSON {
				rows[i][j] = jsontext.Value(text)
			}
		}
	}
	return rows, nil
}

// Values returns the current row, which the caller may keep.
func (r *Rows) Values() []any { return r.row }

// Err returns what ended the rows early, if anything did.
func (r *Rows) Err() error { return r.err }

// Close abandons the rest of the rows. Closing twice is harmless.
func (r *Rows) Close() {
	duckdb.DestroyArrowOptions(&r.options)
	duckdb.DestroyResult(&r.result)
	r.isClosed, r.chunk = true, nil
}
