package ask

import (
	"context"
	"errors"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/team"
)

// ErrPartial refuses to export part of a history, which would replace a whole one.
var ErrPartial = errors.New("nothing was exported")

// Export writes what the request's filters select to a team's folder.
func (r *Reader) Export(ctx context.Context, request Request, export team.Export) (result team.Result, err error) {
	if state := r.Archive(); state.SkippedSegments > 0 || state.IsOfAnotherRelease {
		return result, ErrPartial
	}
	err = r.Lake.WithExportSecret(ctx, func(secret string) error {
		return r.With(ctx, request, func(db *duck.DB) (err error) {
			result, err = export.Write(ctx, db, secret)
			return err
		})
	})
	return result, err
}
