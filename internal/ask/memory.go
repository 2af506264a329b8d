package ask

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/cclake/cclake/internal/duck"
)

// A connection is one request's own.
type connection struct {
	*duck.DB
	close  func()
	memory *memory
	// usualBytes is Reader.UsualMemory.
	usualBytes int64
}

// memory is the state of the limit that the connections to a catalog share.
type memory struct {
	mutex sync.Mutex
	// raisers are the queries that run under more than the usual limit.
	raisers int
}

// textBytes is enough for SQL that reads raw/. Parsed JSON cannot spill to disk,
// and each thread may hold a line of tens of megabytes.
func textBytes() int64 { return int64(max(duck.Threads(), 2)) * 1e9 }

// withRoom runs a query, and again with a higher limit, on one thread, each time that it runs out of memory.
// One that reads raw/ is given room at once, since its rows may have been handed on by then.
func (c *connection) withRoom(ctx context.Context, ownSQL string, query func() error) error {
	var wanted int64
	if ownSQL != "" {
		names, err := c.Names(ctx, ownSQL)
		if err == nil && (slices.Contains(names, "lines") || slices.Contains(names, "messages")) {
			wanted = textBytes()
		}
	}
	for {
		err := c.under(ctx, wanted, query)
		if c.usualBytes == 0 || wanted >= textBytes() || !duck.IsOutOfMemory(err) || errors.As(err, new(errTooLate)) {
			return err
		}
		debug.FreeOSMemory() // Go is slow to give back what earlier requests took
		wanted = max(wanted, c.usualBytes) * 4 / 3
	}
}

// under runs a query with a limit of at least so many bytes.
func (c *connection) under(ctx context.Context, bytes int64, query func() error) error {
	if bytes == 0 {
		return query()
	}
	c.memory.mutex.Lock()
	c.memory.raisers++
	err := c.NeedMemory(ctx, bytes)
	if err == nil && c.usualBytes > 0 {
		err = c.Exec(ctx, "set threads = 1") // each has memory of its own that cannot spill
	}
	c.memory.mutex.Unlock()
	if err == nil {
		err = query()
	}
	c.memory.mutex.Lock()
	defer c.memory.mutex.Unlock()
	if c.memory.raisers--; c.memory.raisers == 0 && c.usualBytes > 0 {
		_ = c.Limit(context.WithoutCancel(ctx), c.usualBytes, duck.Threads()) // other queries may hold more just now
	}
	return err
}
