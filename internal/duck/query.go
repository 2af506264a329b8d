package duck

import (
	"context"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/cclake/cclake/internal/table"
)

// Query runs the statements of sql, and returns the rows of the last, which DuckDB
// holds in memory. It plans a statement once, where Stream plans it twice.
func (db *DB) Query(ctx context.Context, sql string) (*Rows, error) {
	return db.rows(ctx, func(result *duckdb.Result) duckdb.State { return duckdb.Query(db.conn, sql, result) })
}

// Exec is Query without the rows.
func (db *DB) Exec(ctx context.Context, sql string) error {
	rows, err := db.Query(ctx, sql)
	if err == nil {
		rows.Close()
	}
	return err
}

// Table is Query with all the rows.
func (db *DB) Table(ctx context.Context, sql string) (*table.Table, error) {
	rows, err := db.Query(ctx, sql)
	if err != nil {
		return nil, err
	}
	return table.Collect(rows)
}

// All is Query with the rows as structs; see table.Table.Structs.
func (db *DB) All[T any](ctx context.Context, sql string) ([]T, error) {
	t, err := db.Table(ctx, sql)
	if err != nil {
		return nil, err
	}
	return t.Structs[T]()
}

// Row is the first row of a query, or why there is none.
type Row struct {
	table *table.Table
	err   error
}

// QueryRow runs a query whose first row is all that matters.
func (db *DB) QueryRow(ctx context.Context, sql string) Row {
	t, err := db.Table(ctx, sql)
	return Row{t, err}
}

// Scan copies the row's values to what dests point at.
func (r Row) Scan(dests ...any) error {
	if r.err != nil {
		return r.err
	}
	return r.table.Scan(dests...)
}

// interruptOn interrupts the connection from when ctx ends until stop is called.
// It repeats, since DuckDB forgets an interrupt when a statement starts.
func (db *DB) interruptOn(ctx context.Context) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		defer close(stopped)
		for {
			duckdb.Interrupt(db.conn)
			select {
			case <-stopping:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	return func() {
		if !disarm() {
			close(stopping)
			<-stopped
		}
	}
}

// orCancelled prefers the cancellation to the error that it caused.
func orCancelled(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
