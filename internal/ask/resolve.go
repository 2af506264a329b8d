package ask

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema"
)

// Period is the days that an answer covers, both included.
type Period struct {
	// First is zero if the period is as long as the sessions that were asked for.
	First, Last table.Day
}

// resolve binds a request, and settles what in it depends on the archive.
func (r *Reader) resolve(ctx context.Context, request Request) (Call, error) {
	call, err := request.Bind(r.Library)
	if err != nil {
		return call, err
	}
	return r.resolveCall(ctx, call)
}

func (r *Reader) resolveCall(ctx context.Context, call Call) (Call, error) {
	if call.isResolved() {
		return call, nil
	}
	resolved := call
	err := r.again(func() error {
		return r.connect(ctx, call, r.HidesText, func(db *duck.DB) (err error) {
			resolved, err = call.resolve(ctx, db)
			return err
		})
	})
	return resolved, err
}

// Resolve settles what in a call depends on the archive: its default period, and the column to sort by.
func (s *Shell) Resolve(ctx context.Context, call Call) (Call, error) {
	return call.resolve(ctx, s.db.DB)
}

func (c Call) isResolved() bool { return c.Query.PeriodDays == 0 && c.order == queries.Order{} }

func (c Call) resolve(ctx context.Context, db *duck.DB) (Call, error) {
	if c.isResolved() {
		return c, nil
	}
	err := db.Use(ctx, c.Settings)
	if err == nil && c.Query.PeriodDays > 0 {
		err = c.findPeriod(ctx, db)
	}
	if err == nil && c.order != (queries.Order{}) {
		err = c.putInOrder(ctx, db)
	}
	return c, c.explain(err)
}

// findPeriod gives the call its default period, so that the query and its caveats
// have just filters to obey. It also spells those for a command that the query prints.
func (c *Call) findPeriod(ctx context.Context, db *duck.DB) error {
	period := &Period{}
	if c.Period != nil {
		period.Last = c.Period.Last
	} else if err := db.QueryRow(ctx, schema.File("reading/last_day.sql")).Scan(&period.Last); err != nil {
		return err
	}
	c.Period = period
	variables := maps.Clone(c.Settings.Variables)
	if variables["since"] == nil && variables["session"] == nil {
		variables["since"] = table.Day(time.Time(c.Period.Last).AddDate(0, 0, 1-c.Query.PeriodDays))
	}
	c.Period.First, _ = variables["since"].(table.Day)
	c.Settings.Variables = variables
	variables["last_day"], variables["filter_flags"] = c.Period.Last, filterFlags(c.Settings)
	return nil
}

// filterFlags spells each filter that is in force, as "--project 'my shop'".
func filterFlags(settings duck.Settings) []string {
	flags := []string{}
	for _, filter := range queries.Filters() {
		switch value := settings.Variables[filter.Variable].(type) {
		case nil:
		case bool:
			if value {
				flags = append(flags, "--"+filter.Flag)
			}
		case []string:
			flags = append(flags, prose.Command("--"+filter.Flag, strings.Join(value, ",")))
		default:
			flags = append(flags, prose.Command("--"+filter.Flag, fmt.Sprint(value)))
		}
	}
	if settings.Zone != nil {
		flags = append(flags, prose.Command("--tz", settings.Zone.String()))
	}
	return flags
}

// putInOrder wraps the query's last statement, so that --show-sql gives the same rows.
func (c *Call) putInOrder(ctx context.Context, db *duck.DB) error {
	outline, err := c.outline(ctx, db)
	if err != nil {
		return err
	}
	c.SQL = outline.Before + "from (\n" + outline.Last + "\n)"
	if c.order.Sort != "" {
		column, err := c.Query.Layout.FindColumn(c.order.Sort, outline.Columns)
		if err != nil {
			return RequestError{err}
		}
		direction := "desc"
		if c.order.IsAscending {
			direction = "asc"
		}
		// Ties stay in the query's own order.
		c.SQL += fmt.Sprintf("\norder by %s %s nulls last, row_number() over ()", duck.Identifier(column), direction)
	}
	if c.order.Limit != nil {
		c.SQL += fmt.Sprintf("\nlimit %d", *c.order.Limit)
	}
	c.SQL += ";"
	return nil
}

// outline spares a built-in query, which is a header and one statement, from being planned
// twice, unless that is the only way to know which column is meant.
func (c *Call) outline(ctx context.Context, db *duck.DB) (duck.Outline, error) {
	shown := c.Query.Layout.Show
	if c.Query.Path != "" || c.order.Sort != "" && (c.order.Sort == "..." || !slices.Contains(shown, c.order.Sort)) {
		return db.Outline(ctx, c.SQL)
	}
	statement := c.SQL
	for strings.HasPrefix(statement, "--") {
		_, statement, _ = strings.Cut(statement, "\n")
	}
	header := strings.TrimSuffix(c.SQL, statement)
	return duck.Outline{Before: header, Last: strings.TrimSuffix(strings.TrimSpace(statement), ";"), Columns: shown}, nil
}
