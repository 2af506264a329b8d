package conversation

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/archive"
)

// newest gathers hits. If enough is set, it keeps every hit from cutAt on, and at least that many.
type newest struct {
	enough int

	mutex sync.Mutex
	hits  []*Hit
	cutAt time.Time
	// kept is how many there were after the last cut.
	kept int
}

func (n *newest) add(hit *Hit) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if hit.At.Before(n.cutAt) {
		return
	}
	n.hits = append(n.hits, hit)
	const fewHits = 500 // not worth an inexact count
	if len(n.hits) > 2*max(n.enough, n.kept, fewHits) {
		n.cut()
	}
}

// cut drops the hits that are older than enough others. No add may run beside it.
func (n *newest) cut() {
	if n.enough == 0 || len(n.hits) <= n.enough {
		return
	}
	slices.SortFunc(n.hits, func(a, b *Hit) int { return b.At.Compare(a.At) })
	oldest := n.hits[n.enough-1].At
	if end := slices.IndexFunc(n.hits, func(h *Hit) bool { return h.At.Before(oldest) }); end >= 0 {
		n.hits, n.cutAt = slices.Delete(n.hits, end, len(n.hits)), oldest
	}
	n.kept = len(n.hits)
}

// scan reads the pieces with the latest lines first, in ever larger rounds, and
// leaves out those that can no longer hold one of the newest hits.
func (n *newest) scan(ctx context.Context, r *etl.Reader, entries []*archive.Entry, visit func(*archive.Entry, []byte)) (skipped []error, err error) {
	pending, pieces := slices.Clone(entries), len(entries)
	if n.enough > 0 {
		pieces = 8
		slices.SortFunc(pending, func(a, b *archive.Entry) int { return b.LatestAt.Compare(a.LatestAt) })
	}
	for ; len(pending) > 0 && err == nil; pieces *= 2 {
		var round []*archive.Entry
		var more []error
		round, pending = withNeighbours(pending, pieces)
		more, err = scan(ctx, r, round, func(i int, data []byte) { visit(round[i], data) })
		skipped = append(skipped, more...)
		if len(pending) > 0 {
			n.cut()
			pending = slices.DeleteFunc(pending, func(e *archive.Entry) bool { return e.LatestAt.Before(n.cutAt) })
		}
	}
	return withoutRepeats(skipped), err
}

// withNeighbours splits off the first entries, and those that are decompressed with them.
func withNeighbours(entries []*archive.Entry, count int) (taken, rest []*archive.Entry) {
	type group struct {
		segment string
		index   int64
	}
	isTaken := map[group]bool{}
	for i, entry := range entries {
		if at := (group{entry.Segment, entry.RowGroup}); i < count || isTaken[at] {
			isTaken[at], taken = true, append(taken, entry)
		} else {
			rest = append(rest, entry)
		}
	}
	return taken, rest
}

func withoutRepeats(problems []error) []error {
	slices.SortFunc(problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return slices.CompactFunc(problems, func(a, b error) bool { return a.Error() == b.Error() })
}
