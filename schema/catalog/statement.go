package catalog

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

var errNoStatement = errors.New("there is no SQL statement to run")

// Exec runs the statements of sql.
func (db *DB) Exec(ctx context.Context, sql string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	defer db.interruptOn(ctx)()
	// A prepared statement that reads Parquet is planned twice.
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	if duckdb.Query(db.conn, sql, &result) == duckdb.StateError {
		return orCancelled(ctx, &Error{duckdb.ResultError(&result)})
	}
	return nil
}

// Query is like Exec, and streams the rows of the last statement. The args,
// which are strings, fill its parameters.
func (db *DB) Query(ctx context.Context, sql string, args ...any) (*Rows, error) {
	defer db.interruptOn(ctx)()
	var rows *Rows
	err := db.eachStatement(ctx, sql, func(statement duckdb.PreparedStatement, isLast bool) (err error) {
		if !isLast {
			return execute(statement)
		}
		rows, err = db.stream(ctx, statement, args)
		return err
	})
	if err == nil && rows == nil {
		err = errNoStatement
	}
	return rows, err
}

// eachStatement prepares a statement only once the one before has been run,
// since it may use what that one created.
func (db *DB) eachStatement(ctx context.Context, sql string, run func(statement duckdb.PreparedStatement, isLast bool) error) error {
	var statements duckdb.ExtractedStatements
	count := duckdb.ExtractStatements(db.conn, sql, &statements)
	defer duckdb.DestroyExtracted(&statements)
	if message := duckdb.ExtractStatementsError(statements); message != "" {
		return &Error{message}
	}
	for i := range count {
		var statement duckdb.PreparedStatement
		var err error
		if duckdb.PrepareExtractedStatement(db.conn, statements, i, &statement) == duckdb.StateError {
			err = &Error{duckdb.PrepareError(statement)}
		} else if err = ctx.Err(); err == nil {
			err = run(statement, i == count-1)
		}
		duckdb.DestroyPrepare(&statement)
		if err != nil {
			return orCancelled(ctx, err)
		}
	}
	return nil
}

func execute(statement duckdb.PreparedStatement) error {
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	if duckdb.ExecutePrepared(statement, &result) == duckdb.StateError {
		return &Error{duckdb.ResultError(&result)}
	}
	return nil
}

func bind(statement duckdb.PreparedStatement, args []any) error {
	for i, arg := range args {
		text, isText := arg.(string)
		if !isText || duckdb.BindVarchar(statement, duckdb.IdxT(i+1), strings.ToValidUTF8(text, "\uFFFD")) == duckdb.StateError {
			return fmt.Errorf("cannot bind %T to parameter %d", arg, i+1)
		}
	}
	return nil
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
