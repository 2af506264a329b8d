package ask

import (
	"context"
	"errors"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
)

// Shell runs SQL that users wrote at their own keyboard, one script after another.
// It may read their files and make temporary objects, and may not write a file.
// It has a database to itself, since a script can change settings, unless the reader is confined.
type Shell struct{ db *connection }

// Shell opens a shell, which the caller closes.
func (r *Reader) Shell(ctx context.Context) (*Shell, error) {
	if r.HidesText || r.IsConfined {
		return r.StudyShell(ctx)
	}
	db, err := r.Lake.Open(ctx)
	return &Shell{&connection{DB: db, close: db.CloseInBackground, memory: &memory{}}}, err
}

// Close ends the shell.
func (s *Shell) Close() { s.db.close() }

// Run runs a script under the settings of a call, and hands show the rows of each query in it.
func (s *Shell) Run(ctx context.Context, call Call, script string, show func(table.Rows) error) error {
	if err := s.db.Use(ctx, call.Settings); err != nil {
		return err
	}
	return s.db.withRoom(ctx, script, func() error { return s.db.RunScript(ctx, script, show) })
}

// Has reports whether a view or a table has this name.
func (s *Shell) Has(ctx context.Context, name string) bool {
	return s.db.Exec(ctx, "from "+duck.Identifier(name)+" limit 0") == nil
}

// Script runs one script in a shell of its own.
func (r *Reader) Script(ctx context.Context, request Request, script string, show func(table.Rows) error) error {
	call, err := request.Bind(r.Library)
	if err != nil {
		return err
	}
	hasShown := false
	return r.again(func() error {
		shell, err := r.Shell(ctx)
		if err != nil {
			return err
		}
		defer shell.Close()
		err = shell.Run(ctx, call, script, func(rows table.Rows) error {
			err := once(show)(rows)
			hasShown = hasShown || err == nil
			return err
		})
		if hasShown && errors.As(err, new(*duck.Error)) {
			return errTooLate{err}
		}
		return err
	})
}
