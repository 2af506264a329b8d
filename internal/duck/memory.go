package duck

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// Threads is how many cores DuckDB uses. It is capped because each needs memory of its own that cannot spill,
// and a year of history keeps no more than these busy.
func Threads() int { return min(runtime.GOMAXPROCS(0), 4) }

// readingMegabytes keeps a report on a year within 1 GB, Go and what DuckDB
// does not count included, and grows for a larger catalog.
func readingMegabytes(path string) int64 {
	const usual, timesCatalog = 700, 8
	info, err := os.Stat(path)
	if err != nil {
		return usual
	}
	return max(usual, timesCatalog*info.Size()>>20)
}

// MemoryLimit is that of all connections to the database together, in bytes.
func (db *DB) MemoryLimit(ctx context.Context) (bytes int64, err error) {
	err = db.QueryRow(ctx, "select parse_formatted_bytes(current_setting('memory_limit'))").Scan(&bytes)
	return bytes, err
}

// LimitMemory sets it.
func (db *DB) LimitMemory(ctx context.Context, bytes int64) error {
	return db.Exec(ctx, fmt.Sprintf("set memory_limit = '%d bytes'", bytes))
}

// NeedMemory raises it, unless it is higher already.
func (db *DB) NeedMemory(ctx context.Context, bytes int64) error {
	if limit, err := db.MemoryLimit(ctx); err != nil || limit >= bytes {
		return err
	}
	return db.LimitMemory(ctx, bytes)
}

// IsOutOfMemory reports whether a higher limit would help. Some of DuckDB's
// messages only say how much was in use, as in "(160 MiB/162 MiB used)".
func IsOutOfMemory(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (strings.Contains(failure.Message, "Out of Memory") || strings.Contains(failure.Message, " used)"))
}
