// Package blocks runs the SQL and the saved queries of a notebook on the catalog.
package blocks

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema/catalog"
)

// Runner runs one notebook's blocks on a connection of its own, on
// which each named block is a temporary table.
type Runner struct {
	DB      *catalog.DB
	Session catalog.Session
	Library queries.Library
}

// SQL runs a statement, which may have the header of a saved query.
func (r Runner) SQL(ctx context.Context, name, sql string) (*notebooks.Result, error) {
	query, err := queries.Parse(name, sql)
	if err != nil {
		return nil, err
	}
	call, err := queries.Library{name: query}.Call(r.Session, name)
	if err != nil {
		return nil, err
	}
	return r.run(ctx, name, call)
}

// Query runs a saved query.
func (r Runner) Query(ctx context.Context, name string, commandLine []string) (*notebooks.Result, error) {
	call, err := r.Library.Call(r.Session, commandLine[0], commandLine[1:]...)
	if err != nil {
		return nil, err
	}
	return r.run(ctx, name, call)
}

func (r Runner) run(ctx context.Context, name string, call queries.Call) (*notebooks.Result, error) {
	script := call.Query.SQL
	if name != "" {
		table := catalog.Identifier(name)
		if r.DB.Exec(ctx, "from "+table+" limit 0") == nil {
			return nil, fmt.Errorf("%s is the name of a view, which the block would hide: choose another", name)
		}
		script = fmt.Sprintf("create temp table %s as %s\n;from %[1]s", table, script)
	}
	if err := r.DB.Use(ctx, call.Session); err != nil {
		return nil, err
	}
	var table *catalog.Table
	var count int
	err := r.DB.RunScript(ctx, script, func(rows *catalog.Rows) error {
		table = &catalog.Table{Columns: rows.Columns()}
		for count = 0; rows.Next(); count++ {
			if count < notebooks.MaxRows {
				table.Rows = append(table.Rows, rows.Values())
			}
		}
		return rows.Err()
	})
	if err != nil {
		return nil, err
	}
	if table == nil {
		return nil, errors.New("the block must end with a query")
	}
	result := newResult(table, call.Query)
	result.RowCount = count
	result.SQL = strings.TrimSpace(strings.Join(call.Session.Statements(), "\n") + "\n" + call.Query.SQL)
	return result, nil
}
