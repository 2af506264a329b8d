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

// Limit sets the memory and the threads that all connections to the database have together.
func (db *DB) Limit(ctx context.Context, bytes int64, threads int) error {
	return db.Exec(ctx, fmt.Sprintf("set threads = %d; set memory_limit = '%d bytes'", threads, bytes))
}

// NeedMemory raises the memory limit to so many bytes, unless it is higher already.
func (db *DB) NeedMemory(ctx context.Context, bytes int64) error {
	var limit int64
	err := db.QueryRow(ctx, "select parse_formatted_bytes(current_setting('memory_limit'))").Scan(&limit)
	if err != nil || limit >= bytes {
		return err
	}
	return db.Exec(ctx, fmt.Sprintf("set memory_limit = '%d bytes'", bytes))
}

// IsOutOfMemory reports whether a higher limit would help. Some of DuckDB's
// messages only say how much was in use, as in "(160 MiB/162 MiB used)".
func IsOutOfMemory(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (strings.Contains(failure.Message, "Out of Memory") || strings.Contains(failure.Message, " used)"))
}
