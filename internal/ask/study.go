package ask

import (
	"context"

	"github.com/cclake/cclake/internal/table"
)

// StudyShell opens a shell for the built-in studies. They change no setting, and so
// share the reader's database, with all that it has read.
func (r *Reader) StudyShell(ctx context.Context) (*Shell, error) {
	if r.HidesText {
		return nil, ErrTextHidden
	}
	c, err := r.open(ctx, r.IsConfined)
	if err != nil {
		return nil, err
	}
	if err := r.Lake.SetUp(ctx, c.DB); err != nil {
		c.close()
		return nil, err
	}
	return &Shell{c}, nil
}

// RunBuiltin is Run for SQL that comes with cclake, and shows only the last statement's rows.
// It does without the guard, for which each statement is planned twice.
func (s *Shell) RunBuiltin(ctx context.Context, call Call, script string, show func(table.Rows) error) error {
	if err := s.db.Use(ctx, call.Settings); err != nil {
		return err
	}
	return s.db.withRoom(ctx, "", func() error {
		rows, err := s.db.Query(ctx, script)
		if err != nil {
			return err
		}
		defer rows.Close()
		return show(rows)
	})
}
