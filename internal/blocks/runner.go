// Package blocks runs the SQL and the saved queries of notebooks, and makes a page of them.
package blocks

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/flags"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks"
	"github.com/cclake/cclake/queries"
)

// A runner runs one notebook's blocks in a shell of its own, in which each
// named block is a temporary table.
type runner struct {
	shell   *ask.Shell
	filters ask.Request
	library queries.Library
	// isBuiltin says that the notebook's SQL is cclake's own.
	isBuiltin bool
}

// newRunner gives a built-in study the built-in queries, whose columns it knows. The caller closes the shell.
func newRunner(ctx context.Context, reader *ask.Reader, filters ask.Request, notebook *notebooks.Notebook) (runner, error) {
	if notebook.IsBuiltin {
		shell, err := reader.StudyShell(ctx)
		return runner{shell, filters, queries.Builtin(), true}, err
	}
	shell, err := reader.Shell(ctx)
	return runner{shell, filters, reader.Library, false}, err
}

// SQL runs a statement, which may have the header of a saved query.
func (r runner) SQL(ctx context.Context, name, sql string) (*notebooks.Result, error) {
	query, err := queries.Parse("block", sql)
	if err != nil {
		return nil, err
	}
	call, err := r.filters.For(query.Name, nil).Bind(queries.Library{query.Name: query})
	if err != nil {
		return nil, err
	}
	return r.run(ctx, name, call, r.isBuiltin)
}

// Query runs a saved query.
func (r runner) Query(ctx context.Context, name string, commandLine []string) (*notebooks.Result, error) {
	call, err := flags.Parse(r.library, r.filters, commandLine...)
	if err != nil {
		return nil, err
	}
	return r.run(ctx, name, call, call.Query.Path == "")
}

func (r runner) run(ctx context.Context, name string, call ask.Call, isBuiltin bool) (*notebooks.Result, error) {
	call, err := r.shell.Resolve(ctx, call)
	if err != nil {
		return nil, err
	}
	script := call.SQL
	if name != "" {
		if !r.isBuiltin && r.shell.Has(ctx, name) {
			return nil, fmt.Errorf("%s is the name of a view, which the block would hide: choose another", name)
		}
		script = fmt.Sprintf("create temp table %s as %s\n;from %[1]s", duck.Identifier(name), script)
	}
	run := r.shell.Run
	if isBuiltin {
		run = r.shell.RunBuiltin
	}
	var t *table.Table
	var count int
	err = run(ctx, call, script, func(rows table.Rows) error {
		t = &table.Table{Columns: rows.Columns()}
		for count = 0; rows.Next(); count++ {
			if count < notebooks.MaxRows {
				t.Rows = append(t.Rows, rows.Values())
			}
		}
		return rows.Err()
	})
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, errors.New("the block must end with a query")
	}
	result := newResult(t, call.Query)
	result.RowCount = count
	result.SQL = strings.TrimSpace(strings.Join(call.Settings.Statements(), "\n") + "\n" + call.SQL)
	return result, nil
}
