package web

import (
	"math"
	"runtime/debug"
)

// limitHeap keeps garbage from doubling the index of raw/ and a search's findings, which
// grow with the history. Go only collects more often near this limit, and nothing fails.
func limitHeap(requests int64) {
	const leastBytes, bytesPerRequest = 125e6, 400
	debug.SetMemoryLimit(max(leastBytes, bytesPerRequest*requests))
}

// unlimitHeap is for a snapshot, which needs more.
func unlimitHeap() (restore func()) {
	limit := debug.SetMemoryLimit(math.MaxInt64)
	return func() { debug.SetMemoryLimit(limit) }
}
