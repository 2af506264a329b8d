package ask

import (
	"context"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// Stack is what one cause cost in one thread.
type Stack struct {
	Project, Session, Thread string
	Source, Name, Label      string
	Tokens, CostUSD          float64
}

// Stacks visits all that a request for the query `profile` selects, in a steady order.
func (r *Reader) Stacks(ctx context.Context, request Request, visit func(Stack)) error {
	return r.With(ctx, request, func(db *duck.DB) error {
		return db.Batches(ctx, schema.File("reading/stacks.sql"), func(stacks []Stack) {
			for _, stack := range stacks {
				visit(stack)
			}
		})
	})
}
