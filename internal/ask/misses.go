package ask

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/queries"
	"github.com/cclake/cclake/schema"
)

// A Miss is a filter that nothing in the archive passes, as after a slip of the finger.
type Miss struct {
	Flag, Typed string
	// Nearest are the real values that are most like it, if the archive has any.
	Nearest []string
}

// Misses returns the filters of a request that nothing in the archive passes.
func (r *Reader) Misses(ctx context.Context, request Request) ([]Miss, error) {
	call, err := request.Bind(r.Library)
	if err != nil {
		return nil, err
	}
	return r.misses(ctx, call)
}

func (r *Reader) misses(ctx context.Context, call Call) (misses []Miss, err error) {
	for _, filter := range queries.Filters() {
		value := call.Settings.Variables[filter.Variable]
		if value == nil || filter.Type != queries.Text && filter.Type != queries.Texts {
			continue
		}
		typed := fmt.Sprint(value)
		if texts, ok := value.([]string); ok {
			typed = strings.Join(texts, ",")
		}
		call.Settings.Variables = maps.Clone(call.Settings.Variables)
		call.Settings.Variables["flag"], call.Settings.Variables["typed"] = filter.Flag, typed
		err := r.connect(ctx, call, r.HidesText, func(db *duck.DB) error {
			rows, err := db.All[Miss](ctx, schema.File("reading/nearest_values.sql"))
			for _, row := range rows {
				misses = append(misses, Miss{filter.Flag, typed, row.Nearest})
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return misses, nil
}
