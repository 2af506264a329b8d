package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cclake/cclake/internal/catalog"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
)

// Limits bound what confined SQL may take. Its memory is bounded as that of any query is.
type Limits struct {
	Time time.Duration
	Rows int
	// Bytes bounds the text in the rows.
	Bytes int
}

// Select runs SQL from a browser or a model, which is not trusted. It must be one
// SELECT, and the engine lets it read the catalog and raw/ alone, or with HidesText
// just the catalog. isCut says that a limit ended the rows early.
func (r *Reader) Select(ctx context.Context, request Request, sql string, limits Limits) (t *table.Table, isCut bool, err error) {
	call, err := request.Bind(r.Library)
	if err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	err = r.again(func() error {
		return r.connect(ctx, call, true, func(db *duck.DB) error {
			if err := db.CheckSelect(ctx, sql, macroNames()); err != nil {
				return RequestError{err}
			}
			rows, err := db.Stream(ctx, sql)
			if err != nil {
				return err
			}
			defer rows.Close()
			t, isCut, err = table.Head(rows, limits.Rows, limits.Bytes)
			return err
		})
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = RequestError{fmt.Errorf("the query was stopped after %v: narrow it, or run it with cclake sql", limits.Time)}
	}
	return t, isCut, err
}

func (r *Reader) openConfined(ctx context.Context) (*duck.DB, error) {
	db, err := r.Lake.OpenFile(ctx)
	if err != nil {
		return nil, err
	}
	var dirs []string
	if !r.HidesText {
		dirs = append(dirs, r.Lake.RawDir())
	}
	if r.UsualMemory > 0 {
		err = db.Limit(ctx, r.UsualMemory, duck.Threads())
	}
	if err = cmp.Or(err, db.Confine(ctx, dirs)); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func macroNames() (names []string) {
	for _, s := range catalog.Views() {
		names = append(names, s.Name)
	}
	return names
}
