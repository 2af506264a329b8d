// Package ask is the only reader of an archive. The terminal, notebooks and any
// other front end put their questions to it: saved queries, SQL, searches and
// conversations. It returns rows and typed caveats, and words nothing.
package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/team"
	"github.com/cclake/cclake/queries"
)

// Reader answers requests. It is safe for concurrent use, and follows the
// catalog when a snapshot replaces it. Set its fields before the first request.
type Reader struct {
	Lake    *lake.Lake
	Library queries.Library
	// HidesText keeps all that is in raw/, and every other file, out of the answers.
	HidesText bool
	// IsConfined keeps even the user's own saved queries to the catalog and raw/. HidesText implies it.
	IsConfined bool
	// UsualMemory, in bytes, keeps a confined reader small. DuckDB fills any limit with
	// what it has read, so only a query that has run out is given more.
	UsualMemory int64

	trusted, confined sharedCatalog
	text              sharedText
}

// Close lets go of the catalog, without waiting for DuckDB to free its memory.
// Requests that are under way finish, and a later one opens it again.
func (r *Reader) Close() {
	r.trusted.close()
	r.confined.close()
}

var (
	// ErrOtherRelease explains an SQL error in a catalog that has other views than this build.
	ErrOtherRelease = errors.New("another release of cclake built the catalog: run `cclake snapshot` to renew it")
	// ErrTextHidden refuses a request for conversations.
	ErrTextHidden = errors.New("the text of conversations is not available here")
)

// With lends use a connection on which the request's variables and zone are in
// force. If a snapshot replaces the catalog and so makes use fail, it is called again.
func (r *Reader) With(ctx context.Context, request Request, use func(*duck.DB) error) error {
	call, err := request.Bind(r.Library)
	if err != nil {
		return err
	}
	return r.again(func() error { return r.connect(ctx, call, r.HidesText, use) })
}

func (r *Reader) connect(ctx context.Context, call Call, isConfined bool, use func(*duck.DB) error) error {
	if call.Query.ReadsExports() {
		return r.connectToExports(ctx, call, use)
	}
	isConfined = isConfined || r.IsConfined
	c, err := r.open(ctx, isConfined)
	if err != nil {
		return err
	}
	defer c.close()
	err = cmp.Or(r.Lake.SetUp(ctx, c.DB), c.Use(ctx, call.Settings))
	var ownSQL string
	if call.Query.Path != "" {
		ownSQL = call.Query.SQL
	}
	if err == nil && isConfined && ownSQL != "" { // the engine alone would let it write to raw/
		err = c.CheckSelect(ctx, ownSQL, macroNames())
	}
	if err == nil {
		err = c.withRoom(ctx, ownSQL, func() error { return use(c.DB) })
	}
	if errors.As(err, new(*duck.Error)) && r.Lake.Stamp().IsOfAnotherRelease() {
		return ErrOtherRelease
	}
	return err
}

// open returns a connection to the shared catalog.
func (r *Reader) open(ctx context.Context, isConfined bool) (*connection, error) {
	if !isConfined {
		return r.trusted.connect(ctx, r.Lake.CatalogPath(), r.Lake.OpenFile)
	}
	c, err := r.confined.connect(ctx, r.Lake.CatalogPath(), r.openConfined)
	if err == nil {
		c.usualBytes = r.UsualMemory
	}
	return c, err
}

// connectToExports gives a team query its views, with no archive.
func (r *Reader) connectToExports(ctx context.Context, call Call, use func(*duck.DB) error) error {
	views, err := team.Views(call.exportsDir())
	if err != nil {
		return err
	}
	db, err := duck.Open("")
	if err != nil {
		return err
	}
	defer db.CloseInBackground()
	if err := cmp.Or(db.Exec(ctx, views), db.Use(ctx, call.Settings)); err != nil {
		return fmt.Errorf("read the exports in %s: %w", call.exportsDir(), err)
	}
	return use(db)
}

// errTooLate marks a failure after rows were handed on, which a second try would repeat.
type errTooLate struct{ error }

func (e errTooLate) Unwrap() error { return e.error }

// again repeats a read that failed while the catalog was replaced: forget removes
// the segments that the old catalog names.
func (r *Reader) again(read func() error) error {
	for {
		before := versionOf(r.Lake.CatalogPath())
		err := read()
		switch {
		case !errors.As(err, new(*duck.Error)) || before.is(versionOf(r.Lake.CatalogPath())):
			return err
		case errors.As(err, new(errTooLate)):
			return fmt.Errorf("the archive changed while it was read, so ask again: %w", err)
		}
	}
}
