package ask

import (
	"context"

	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

// CallCharge is the size of a tool call with its result, and what they cost for as long as they were in the context.
type CallCharge struct {
	ToolUseID string
	Tokens    int64
	CostUSD   *float64
}

// ContextStep is the context of one request of a thread, which in a long thread stands for several.
type ContextStep struct {
	FirstRequestIndex, LastRequestIndex int
	// Tokens has the size of each of Sources.
	Sources []string
	Tokens  []float64
	// Address is that of the prompt or the tool call that led to it, or zero.
	Address           transcript.Address
	IsAfterCompaction bool
	// RebuiltTokens had been cached, and were sent again.
	RebuiltTokens int64
	RebuildUSD    float64
	RebuildCause  string
}

// CallCharges returns those of some calls in a thread.
func (r *Reader) CallCharges(ctx context.Context, thread conversation.Thread, ids []string) ([]CallCharge, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return r.readThread[CallCharge](ctx, thread, duck.SetVariable("calls", ids)+schema.File("reading/call_charges.sql"))
}

// ContextSteps follows a thread's context over its requests.
func (r *Reader) ContextSteps(ctx context.Context, thread conversation.Thread) ([]ContextStep, error) {
	return r.readThread[ContextStep](ctx, thread, schema.File("reading/context_steps.sql"))
}

// ItemsOn returns the items on a line, with all that they cost in a thread.
func (r *Reader) ItemsOn(ctx context.Context, thread conversation.Thread, line transcript.Address) ([]Cause, error) {
	variables := duck.SetVariable("line_version", line.Version) + duck.SetVariable("line_position", line.Position)
	return r.readThread[Cause](ctx, thread, variables+schema.File("reading/line_items.sql"))
}

func (r *Reader) readThread[T any](ctx context.Context, thread conversation.Thread, sql string) (rows []T, err error) {
	if thread.Requests == 0 {
		return nil, nil
	}
	err = r.With(ctx, Request{}, func(db *duck.DB) (err error) {
		rows, err = db.All[T](ctx, duck.SetVariable("read_key", thread.ThreadKey)+sql)
		return err
	})
	return rows, err
}
