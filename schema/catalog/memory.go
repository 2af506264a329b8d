package catalog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// threads is capped because each needs memory of its own that cannot spill,
// and a year of history keeps no more than these busy.
func threads() int { return min(runtime.GOMAXPROCS(0), 4) }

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

// DraftMegabytes is the memory in which a year of history is resolved. Most
// of what exceeds it is spilled to disk.
func DraftMegabytes() int {
	const forTwoThreads, forEachFurther = 170, 115
	return forTwoThreads + forEachFurther*max(threads()-2, 0)
}

// Limit sets the memory that the draft may use.
func (d *Draft) Limit(ctx context.Context, megabytes int) error {
	return d.db.Exec(ctx, fmt.Sprintf("set memory_limit = '%dMB'", megabytes))
}

// IsOutOfMemory reports whether a higher limit would help. Some of DuckDB's
// messages only say how much was in use, as in "(160 MiB/162 MiB used)".
func IsOutOfMemory(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (strings.Contains(failure.Error(), "Out of Memory") || strings.Contains(failure.Error(), " used)"))
}
