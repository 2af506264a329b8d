package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/internal/team"
	"github.com/cclake/cclake/queries"
)

// Request is a question, as any front end can put it.
type Request struct {
	// Query names a saved query. Without one, the request is just its filters.
	Query     string
	Arguments queries.Arguments
	// Filters apply where the arguments do not replace them, as those of a whole page do.
	Filters queries.Arguments
	// Defaults come from the user's settings, for the queries that have such a parameter.
	Defaults queries.Arguments
	// Zone decides where days begin. Nil is the local zone.
	Zone *time.Location
	// Now is what 7d counts back from. The zero time is the present.
	Now time.Time
	// DefersText leaves it to the caller to use FillOpenings, on the rows that it shows.
	DefersText bool
}

// For returns a request for another query, under the filters of r.
func (r Request) For(query string, arguments queries.Arguments) Request {
	if r.Query == "" && r.Filters == nil {
		r.Filters = r.Arguments
	}
	r.Query, r.Arguments = query, arguments
	return r
}

// Location is the zone of the request.
func (r Request) Location() *time.Location { return cmp.Or(r.Zone, time.Local) }

// RequestError is a mistake in a request, which its author can mend.
type RequestError struct{ error }

func (e RequestError) Unwrap() error { return e.error }

// Call is a request whose arguments have been checked and converted.
type Call struct {
	Query    *queries.Query
	Settings duck.Settings
	// SQL is the query's, and once the call is resolved it also sorts and limits.
	SQL string
	// Period is set once the call of a query that has a default period is resolved. If it
	// is set before, its last day stands.
	Period *Period

	order queries.Order
}

// Bind finds the request's query in a library, and binds its arguments.
func (r Request) Bind(library queries.Library) (Call, error) {
	query := &queries.Query{}
	if r.Query != "" {
		var err error
		if query, err = library.Get(r.Query); err != nil {
			return Call{}, RequestError{err}
		}
	}
	arguments := queries.Arguments{}
	for _, p := range query.Params {
		if texts, ok := r.Defaults[p.Flag]; ok {
			arguments[p.Flag] = texts
		}
	}
	maps.Copy(arguments, r.Arguments)
	variables, err := query.Bind(arguments, r.Filters, cmp.Or(r.Now, time.Now()).In(r.Location()))
	if err != nil {
		return Call{}, RequestError{err}
	}
	order, err := query.Order(variables)
	if err != nil {
		return Call{}, RequestError{err}
	}
	return Call{Query: query, Settings: duck.Settings{Zone: r.Zone, Variables: variables}, SQL: query.SQL, order: order}, nil
}

// Table runs the query on a connection, on which its settings stay in force.
func (c Call) Table(ctx context.Context, db *duck.DB) (t *table.Table, err error) {
	if c, err = c.resolve(ctx, db); err != nil {
		return nil, err
	}
	if err := db.Use(ctx, c.Settings); err != nil {
		return nil, err
	}
	err = c.run(ctx, db, func(rows table.Rows) (err error) {
		t, err = table.Collect(rows)
		return err
	})
	return t, err
}

// run is the one place where a saved query is executed. Streaming plans a statement
// twice, so it is for the user's own queries, which may be of any size and type.
func (c Call) run(ctx context.Context, db *duck.DB, use func(table.Rows) error) error {
	execute := db.Query
	if c.Query.Path != "" {
		execute = db.Stream
	}
	rows, err := execute(ctx, c.SQL)
	if err != nil {
		return c.explain(err)
	}
	defer rows.Close()
	return c.explain(use(rows))
}

// explain makes a query's own refusal a RequestError, and says which query any other SQL error is in.
func (c Call) explain(err error) error {
	failure, ok := errors.AsType[*duck.Error](err)
	if !ok {
		return err
	}
	if reason, ok := failure.Refusal(); ok {
		return RequestError{fmt.Errorf("%s: %s", c.Query.Name, reason)}
	}
	return fmt.Errorf("%s: %w", cmp.Or(c.Query.Path, c.Query.Name), err)
}

// ShowSQL returns SQL that gives the rows of a request in a DuckDB shell, even one in
// which an earlier script has set filters.
func (r *Reader) ShowSQL(ctx context.Context, request Request) (script string, err error) {
	c, err := r.resolve(ctx, request)
	if err != nil {
		return "", err
	}
	if c.Query.ReadsExports() {
		if script, err = team.Views(c.exportsDir()); err != nil {
			return "", err
		}
		script += "\n"
	}
	var resets, lines []string
	for _, p := range slices.Concat(queries.Filters(), c.Query.Parameters()) {
		reset := "reset variable " + duck.Identifier(p.Variable) + ";"
		if _, isSet := c.Settings.Variables[p.Variable]; !isSet && !slices.Contains(resets, reset) {
			resets = append(resets, reset)
		}
	}
	if c.Settings.Zone == nil {
		resets = append(resets, "reset TimeZone;")
	}
	for line := range slices.Chunk(resets, 3) {
		lines = append(lines, strings.Join(line, " "))
	}
	lines = append(lines, c.Settings.Statements()...)
	return script + strings.Join(lines, "\n") + "\n\n" + strings.TrimSpace(c.SQL) + "\n", nil
}

func (c Call) exportsDir() string {
	dir, _ := c.Settings.Variables[queries.ExportsFlag].(string)
	return dir
}

// isNarrowed reports whether the rows cover less than the filters select.
func (c Call) isNarrowed() bool {
	value := c.Settings.Variables[c.Query.Narrows]
	return c.order.Limit != nil || c.Query.Narrows == "always" || value != nil && value != false
}
