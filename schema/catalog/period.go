package catalog

import (
	"context"
	"time"
)

const periodQuery = `
select
    case when getvariable('whole_sessions') is not true then start_of_day(getvariable('since')) end,
    case when getvariable('whole_sessions') is not true then start_of_day(getvariable('until')::date + 1) end`

// Period returns the bounds of is_in_period(): its first moment, and the first
// after it. The zero time leaves that end open.
func (db *DB) Period(ctx context.Context) (from, until time.Time, err error) {
	err = db.QueryRow(ctx, periodQuery).Scan(&from, &until)
	return from, until, err
}
