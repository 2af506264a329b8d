package ask

import (
	"context"
	"fmt"
	"time"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/schema"
)

// Choices are the values that the archive has for some filters, the most used first.
type Choices struct {
	Projects, Models, Machines []string
	// Requests is how many there are to choose from.
	Requests       int64
	FirstRequestAt time.Time
}

// Choices lists them.
func (r *Reader) Choices(ctx context.Context) (Choices, error) {
	var rows []Choices
	if err := r.read(ctx, Request{}, "reading/filter_choices.sql", &rows); err != nil {
		return Choices{}, err
	}
	return rows[0], nil
}

// LastDay is the day of the last request that the filters select, with which a default period ends.
func (r *Reader) LastDay(ctx context.Context, request Request) (day table.Day, err error) {
	err = r.With(ctx, request, func(db *duck.DB) error { return db.QueryRow(ctx, schema.File("reading/last_day.sql")).Scan(&day) })
	return day, err
}

// Version is a text that changes whenever an answer may have.
func (r *Reader) Version() string {
	return fmt.Sprint(versionOf(r.Lake.CatalogPath()), " ", versionOf(r.Lake.RawDir()))
}

// IsChanging reports whether a snapshot or another command is writing to the archive now.
func (r *Reader) IsChanging() bool { return r.Lake.Archive.IsLocked() }
